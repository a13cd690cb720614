import { CircleAlert } from 'lucide-react';
import { useEffect, useId } from 'react';
import { createPortal } from 'react-dom';
import { Notice } from '../../ui/Notice';
import { type Fault, placeOf } from './refusal';

/** Says each fault beside its field, and here if it has none. The first of those fields takes the focus. */
export function Faults({ faults }: { faults: Fault[] }) {
  useEffect(() => {
    const field = faults.find((fault) => fault.field)?.field;
    (field?.querySelector('input') ?? field)?.focus({ preventScroll: true });
    field?.scrollIntoView({ block: 'center' });
  }, [faults]);
  return faults.map(({ text, field }, i) =>
    field ? (
      <Beside key={i} field={field} text={text} />
    ) : (
      <Notice key={i} tone="bad">
        {text}
      </Notice>
    ),
  );
}

function Beside({ field, text }: Required<Fault>) {
  const id = useId();
  useEffect(() => {
    const describers = () => (field.getAttribute('aria-describedby') ?? '').split(' ').filter((one) => one !== id);
    field.setAttribute('aria-describedby', [id, ...describers()].join(' ').trim());
    if (field.hasAttribute('name')) field.setAttribute('aria-invalid', 'true');
    return () => {
      field.setAttribute('aria-describedby', describers().join(' '));
      field.removeAttribute('aria-invalid');
    };
  }, [field, id]);
  return createPortal(
    <p id={id} className="fault" role="alert">
      <CircleAlert />
      {text}
    </p>,
    placeOf(field),
  );
}
