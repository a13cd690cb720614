import type { Schemas } from '../../api/client';
import { dateTime } from '../../lib/format';
import { Dialog } from '../../ui/Dialog';
import { Facts } from '../../ui/Facts';

export function LetterDialog({ letter, onClose }: { letter: Schemas['DeadLetter']; onClose: () => void }) {
  const { id, error, metadata, originalBytes, originalPayload } = letter;
  return (
    <Dialog title={`Dead letter #${id}`} shape="wide" onClose={onClose}>
      <div className="dialog-body stack">
        <Facts
          of={{
            Error: error.code,
            Message: error.message,
            Failed: dateTime(metadata.failedAt),
            Retries: metadata.retryCount,
            Source: `${metadata.sourceTopic}, partition ${metadata.sourcePartition}, offset ${metadata.sourceOffset}`,
            Worker: metadata.workerInstanceId,
          }}
        />
        <h3>{originalBytes ? 'Record, in base64' : 'Record'}</h3>
        <pre>{originalBytes ?? JSON.stringify(originalPayload, null, 2)}</pre>
      </div>
    </Dialog>
  );
}
