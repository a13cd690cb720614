import { lazy, Suspense } from 'react';
import { Route, Switch } from 'wouter';
import { CatalogPage } from './catalog/CatalogPage';
import { CoursePage } from './catalog/CoursePage';
import { MyCoursesPage } from './schedule/MyCoursesPage';
import { RequireRight } from './session/RequireRight';
import { SessionContext, useSessionQuery } from './session/session';
import { SignInPage } from './session/SignInPage';
import { StartPage } from './session/StartPage';
import { Shell } from './shell/Shell';
import { Loaded, Skeleton } from './ui/Loaded';
import { NotFound } from './ui/NotFound';

const Admin = lazy(() => import('./admin/Admin'));
const Advising = lazy(() => import('./admin/advising/Advising'));
const Plan = lazy(() => import('./plan/PlanPage'));
const Outage = lazy(() => import('./admin/system/Outage'));
const Settings = lazy(() => import('./settings/SettingsPage'));
const Teaching = lazy(() => import('./admin/teaching/Teaching'));

export function App() {
  const session = useSessionQuery();
  if (!session.data && session.failureCount + session.errorUpdateCount > 0 && location.pathname.startsWith('/admin'))
    return (
      <Suspense>
        <Outage />
      </Suspense>
    );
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
        <Suspense fallback={<Skeleton />}>
          <Switch>
            <Route path="/" component={CatalogPage} />
            <Route path="/courses/:id" component={CoursePage} />
            <Route path="/plan">
              <RequireRight to="enroll">
                <Plan />
              </RequireRight>
            </Route>
            <Route path="/my-courses">
              <RequireRight to="enroll">
                <MyCoursesPage />
              </RequireRight>
            </Route>
            <Route path="/settings">
              <RequireRight to="choose">
                <Settings />
              </RequireRight>
            </Route>
            <Route path="/sign-in" component={SignInPage} />
            <Route path="/start" component={StartPage} />
            <Route path="/teaching/:id?">
              <RequireRight to="teach">
                <Teaching />
              </RequireRight>
            </Route>
            <Route path="/advising/:id?">
              <RequireRight to="advise">
                <Advising />
              </RequireRight>
            </Route>
            <Route path="/admin/*?">
              <Admin />
            </Route>
            <Route>
              <NotFound />
            </Route>
          </Switch>
        </Suspense>
      </Shell>
    </SessionContext>
  );
}
