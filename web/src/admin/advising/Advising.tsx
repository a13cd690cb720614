import '../styles/index.css';

import { Route, Switch } from 'wouter';
import { useTermInAddress } from '../terms/workingTerm';
import { StudentPage } from './StudentPage';
import { StudentsPage } from './StudentsPage';

export default function Advising() {
  useTermInAddress();
  return (
    <Switch>
      <Route path="/advising" component={StudentsPage} />
      <Route path="/advising/:id" component={StudentPage} />
    </Switch>
  );
}
