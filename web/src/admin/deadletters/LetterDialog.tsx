import type { Schemas } from '../../api/client';
import { Dialog } from '../../ui/Dialog';
import { Facts } from '../../ui/Facts';
import { When } from '../terms/zones';
import { kinds, readLetter } from './words';

export function LetterDialog({ letter, onClose }: { letter: Schemas['DeadLetter']; onClose: () => void }) {
  const { id, error, metadata, originalBytes, originalPayload } = letter;
  const [kind, ifPurged] = kinds[readLetter(letter).kind];
  return (
    <Dialog title={`Dead letter #${id}`} shape="wide" onClose={onClose}>
      <div className="dialog-body stack">
        <Facts
          of={{
            Kind: kind,
            'If purged': ifPurged,
            Error: error.code,
            Message: error.message,
            Failed: <When at={metadata.failedAt} />,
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
