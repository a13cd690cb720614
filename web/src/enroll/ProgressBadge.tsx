import { Badge } from '../ui/Badge';
import { useProgress } from './intents';

export function ProgressBadge({ courseId }: { courseId: string }) {
  const progress = useProgress(courseId);
  if (progress?.phase === 'retrying')
    return (
      <Badge tone="warn" busy>
        Busy, retrying
      </Badge>
    );
  return (
    <Badge tone="info" busy>
      {progress?.wish.drop ? 'Dropping' : 'Sending'}
    </Badge>
  );
}
