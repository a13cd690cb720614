import { lazy, Suspense } from 'react';
import { Route, Switch } from 'wouter';
import { CatalogPage } from './catalog/CatalogPage';
import { CoursePage } from './catalog/CoursePage';
import { MyCoursesPage } from './schedule/MyCoursesPage';
import { RequireRole } from './session/RequireRole';
import { SessionContext, useSessionQuery } from './session/session';
import { SignInPage } from './session/SignInPage';
import { Shell } from './shell/Shell';
import { Loaded, Skeleton } from './ui/Loaded';
import { NotFound } from './ui/NotFound';

const Admin = lazy(() => import('./admin/Admin'));

export function App() {
  const session = useSessionQuery();
  if (!session.data)
    return (
      <main className="page">
        <Loaded query={session}>{() => null}</Loaded>
      </main>
    );
  // embed.go lists the same routes.
  return (
    <SessionContext value={session.data}>
      <Shell>
        <Switch>
          <Route path="/" component={CatalogPage} />
          <Route path="/courses/:id" component={CoursePage} />
          <Route path="/my-courses">
            <RequireRole role="STUDENT">
              <MyCoursesPage />
            </RequireRole>
          </Route>
          <Route path="/sign-in" component={SignInPage} />
          <Route path="/admin/*?">
            <RequireRole role="ADMIN">
              <Suspense fallback={<Skeleton />}>
                <Admin />
              </Suspense>
            </RequireRole>
          </Route>
          <Route>
            <NotFound />
          </Route>
        </Switch>
      </Shell>
    </SessionContext>
  );
}
