import './styles/layout.css';
import './styles/table.css';
import './styles/charts.css';
import './styles/forms.css';

import { Route, Switch } from 'wouter';
import { NotFound } from '../ui/NotFound';
import { AuditPage } from './audit/AuditPage';
import { CourseDetailPage } from './courses/CourseDetailPage';
import { CoursesPage } from './courses/CoursesPage';
import { DashboardPage } from './dashboard/DashboardPage';
import { DeadLettersPage } from './deadletters/DeadLettersPage';
import { ImportPage } from './import/ImportPage';
import { PoolsPage } from './pools/PoolsPage';
import { Sidebar } from './Sidebar';
import { SystemPage } from './system/SystemPage';
import { TermPage } from './terms/TermPage';
import { TermsPage } from './terms/TermsPage';
import { UserPage } from './users/UserPage';
import { UsersPage } from './users/UsersPage';

export default function Admin() {
  // embed.go lists the same routes.
  return (
    <div className="office">
      <Sidebar />
      <div className="stack">
        <Switch>
          <Route path="/admin" component={DashboardPage} />
          <Route path="/admin/courses" component={CoursesPage} />
          <Route path="/admin/courses/:id" component={CourseDetailPage} />
          <Route path="/admin/pools" component={PoolsPage} />
          <Route path="/admin/users" component={UsersPage} />
          <Route path="/admin/users/:id" component={UserPage} />
          <Route path="/admin/terms" component={TermsPage} />
          <Route path="/admin/terms/:id" component={TermPage} />
          <Route path="/admin/import" component={ImportPage} />
          <Route path="/admin/dead-letters" component={DeadLettersPage} />
          <Route path="/admin/audit" component={AuditPage} />
          <Route path="/admin/system" component={SystemPage} />
          <Route>
            <NotFound />
          </Route>
        </Switch>
      </div>
    </div>
  );
}
