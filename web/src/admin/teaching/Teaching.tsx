import '../styles/index.css';

import { useQuery } from '@tanstack/react-query';
import { Route, Switch } from 'wouter';
import { api, call } from '../../api/client';
import { useSession } from '../../session/session';
import { Loaded } from '../../ui/Loaded';
import { rosterRefreshMs } from '../courses/Roster';
import { useTermInAddress } from '../terms/workingTerm';
import { ClassesPage } from './ClassesPage';
import { ClassPage } from './ClassPage';

export default function Teaching() {
  const userId = useSession().me?.userId ?? '';
  useTermInAddress();
  const teaching = useQuery({
    queryKey: ['teaching', userId],
    queryFn: () => call(api.GET('/api/v1/users/{userId}/teaching', { params: { path: { userId } } })),
    refetchInterval: rosterRefreshMs,
  });
  return (
    <Loaded query={teaching}>
      {(courses) => (
        <Switch>
          <Route path="/teaching">
            <ClassesPage courses={courses} />
          </Route>
          <Route path="/teaching/:id">
            <ClassPage courses={courses} />
          </Route>
        </Switch>
      )}
    </Loaded>
  );
}
