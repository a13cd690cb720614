import { X } from 'lucide-react';
import { Notice } from '../ui/Notice';
import { explain } from './advice';
import { dismiss, useProgress } from './intents';
import { SwapOffer } from './SwapOffer';

export function RefusalNotice({ courseId, named }: { courseId: string; named?: boolean }) {
  const { refusal, wish } = useProgress(courseId) ?? {};
  if (!refusal) return null;
  const [what, next] = explain(refusal);
  return (
    <Notice
      tone="bad"
      title={named && !what.includes(courseId) ? `${courseId}: ${what}` : what}
      aside={
        <button className="icon-button" aria-label="Dismiss" onClick={() => dismiss(courseId)}>
          <X />
        </button>
      }
    >
      {next}
      {refusal.code === 'SAME_COURSE' && wish && !wish.replaces && <SwapOffer wish={wish} />}
    </Notice>
  );
}
