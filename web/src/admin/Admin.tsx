import './styles/index.css';

import { Redirect, Route, Switch } from 'wouter';
import { RequireRight } from '../session/RequireRight';
import { useRights } from '../session/rights';
import { NotFound } from '../ui/NotFound';
import { AuditPage } from './audit/AuditPage';
import { CourseDetailPage } from './courses/CourseDetailPage';
import { CoursesPage } from './courses/CoursesPage';
import { DashboardPage } from './dashboard/DashboardPage';
import { DeadLettersPage } from './deadletters/DeadLettersPage';
import { DemandPage } from './demand/DemandPage';
import { DrawPage } from './draws/DrawPage';
import { DrawsPage } from './draws/DrawsPage';
import { KeptFile } from './import/draft';
import { ImportPage } from './import/ImportPage';
import { OutboxPage } from './mail/OutboxPage';
import { PoolsPage } from './pools/PoolsPage';
import { Sidebar } from './Sidebar';
import { SystemPage } from './system/SystemPage';
import { TermPage } from './terms/TermPage';
import { TermsPage } from './terms/TermsPage';
import { UserPage } from './users/UserPage';
import { UsersPage } from './users/UsersPage';

export default function Admin() {
  return (
    <>
      <KeptFile />
      <RequireRight to="monitor">
        <Office />
      </RequireRight>
    </>
  );
}

function Office() {
  const may = useRights();
  // embed.go lists the same routes.
  return (
    <div className="office">
      <Sidebar />
      <div className="stack">
        <Switch>
          <Route path="/admin/dead-letters" component={DeadLettersPage} />
          <Route path="/admin/system" component={SystemPage} />
          {!may.view && <Redirect to="/admin/system" replace />}
          <Route path="/admin" component={DashboardPage} />
          <Route path="/admin/courses" component={CoursesPage} />
          <Route path="/admin/courses/:id" component={CourseDetailPage} />
          <Route path="/admin/pools" component={PoolsPage} />
          <Route path="/admin/users" component={UsersPage} />
          <Route path="/admin/users/:id" component={UserPage} />
          <Route path="/admin/terms" component={TermsPage} />
          <Route path="/admin/terms/:id" component={TermPage} />
          <Route path="/admin/draws" component={DrawsPage} />
          <Route path="/admin/draws/:id" component={DrawPage} />
          <Route path="/admin/demand" component={DemandPage} />
          <Route path="/admin/import">
            <RequireRight to="edit">
              <ImportPage />
            </RequireRight>
          </Route>
          <Route path="/admin/mail" component={OutboxPage} />
          <Route path="/admin/audit" component={AuditPage} />
          <Route>
            <NotFound />
          </Route>
        </Switch>
      </div>
    </div>
  );
}
