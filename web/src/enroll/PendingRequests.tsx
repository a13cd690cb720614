import { Notice } from '../ui/Notice';
import { describe } from './advice';
import { useAllProgress, withdraw } from './intents';

/** The requests that are taking a while, on whichever page the student is. */
export function PendingRequests() {
  return [...useAllProgress().values()]
    .filter(({ phase }) => phase === 'slow' || phase === 'retrying')
    .map(({ wish }) => (
      <Notice
        key={wish.courseId}
        tone="info"
        title={`Still trying to ${describe(wish)}`}
        aside={
          <button
            className="button small"
            aria-label={`Withdraw the request to ${describe(wish)}`}
            onClick={() => withdraw(wish)}
          >
            Withdraw
          </button>
        }
      >
        Keep this site open; there is no need to ask again.
      </Notice>
    ));
}
