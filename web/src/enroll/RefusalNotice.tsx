import { X } from 'lucide-react';
import { Notice } from '../ui/Notice';
import { explain } from './advice';
import { dismiss, type Refusal, useProgress } from './intents';
import { labelOfId } from './labels';
import type { Wish } from './savedIntents';
import { mendable, useRecheck } from './staleRefusals';
import { SwapOffer } from './SwapOffer';

export function RefusalNotice({ courseId, named }: { courseId: string; named?: boolean }) {
  const { refusal, wish } = useProgress(courseId) ?? {};
  return refusal && wish && <Refused refusal={refusal} wish={wish} named={named} />;
}

function Recheck({ refusal, wish }: { refusal: Refusal; wish: Wish }) {
  useRecheck(refusal, wish);
  return null;
}

function Refused({ refusal, wish, named }: { refusal: Refusal; wish: Wish; named?: boolean }) {
  const [what, next] = explain(refusal);
  const label = named ? labelOfId(wish.courseId) : '';
  return (
    <Notice
      tone="bad"
      title={what.includes(label) ? what : `${label}: ${what}`}
      aside={
        <button className="icon-button" aria-label="Dismiss" onClick={() => dismiss(wish.courseId)}>
          <X />
        </button>
      }
    >
      {next}
      {mendable.includes(refusal.code) && <Recheck refusal={refusal} wish={wish} />}
      {['SAME_COURSE', 'TIME_CONFLICT'].includes(refusal.code) && !wish.replaces && <SwapOffer wish={wish} />}
    </Notice>
  );
}
