import { api, call, type Schemas } from '../../api/client';
import { statusOf } from '../../api/error';
import { Field } from '../../ui/Field';
import { ChangeButton } from '../ui/ChangeButton';
import { FieldError, type Form, seatsInput } from '../ui/form';
import { loadPool } from './queries';

const put = (poolId: string, form: Form) =>
  call(
    api.PUT('/api/v1/admin/pools/{poolId}', {
      params: { path: { poolId } },
      body: { capacity: form.number('capacity') ?? 0 },
    }),
  );

async function add(form: Form) {
  const poolId = form.text('poolId');
  // A PUT would set the capacity of a pool that is in use.
  const existing = await loadPool(poolId).catch((error: unknown) => {
    if (statusOf(error) !== 404) throw error;
  });
  if (existing) throw new FieldError('poolId', 'names a pool that exists already; set its capacity instead');
  return put(poolId, form);
}

/** Sets a pool's capacity, or adds a pool. */
export function EditPool({ pool }: { pool?: Schemas['Pool'] }) {
  return (
    <ChangeButton
      label={pool ? 'Set capacity' : 'Add pool'}
      subject={pool && `of ${pool.poolId}`}
      look={pool ? 'small' : 'primary'}
      title={pool ? `Capacity of ${pool.poolId}` : 'Add a pool'}
      action="Save pool"
      done="The pool is saved."
      submit={pool ? (form) => put(pool.poolId, form) : add}
    >
      {!pool && (
        <Field label="Pool id" hint="A course joins by naming this in its form.">
          <input name="poolId" required maxLength={50} />
        </Field>
      )}
      <Field label="Capacity" hint="For all of its courses together. Each keeps its own limit too.">
        <input name="capacity" required {...seatsInput} defaultValue={pool?.capacity} />
      </Field>
    </ChangeButton>
  );
}
