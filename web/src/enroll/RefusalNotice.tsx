import { X } from 'lucide-react';
import { Notice } from '../ui/Notice';
import { explain } from './advice';
import { dismiss, useProgress } from './intents';

export function RefusalNotice({ courseId, named }: { courseId: string; named?: boolean }) {
  const refusal = useProgress(courseId)?.refusal;
  if (!refusal) return null;
  const [what, next] = explain(refusal);
  return (
    <Notice
      tone="bad"
      title={named ? `${courseId}: ${what}` : what}
      aside={
        <button className="icon-button" aria-label="Dismiss" onClick={() => dismiss(courseId)}>
          <X />
        </button>
      }
    >
      {next}
    </Notice>
  );
}
