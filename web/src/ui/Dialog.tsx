import { X } from 'lucide-react';
import { type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';
import { useFresh } from '../lib/useFresh';

interface Props {
  title: string;
  shape?: 'wide' | 'drawer';
  onClose: () => void;
  children: ReactNode;
}

/** A modal that is open while it is mounted. The browser traps focus, handles Escape, and gives focus back. */
export function Dialog({ title, shape, onClose, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  // The gesture that opened it must not reach its buttons, however many taps it has.
  const [strayTaps, setStrayTaps] = useState(0);
  const fresh = useFresh(strayTaps);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    // On a phone, a search's keyboard would cover the choices that are there already.
    const skipped = matchMedia('(pointer: coarse)').matches ? ', [type=search]' : '';
    dialog?.querySelector<HTMLElement>(`input:not([readonly], [type=hidden]${skipped})`)?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className={shape}
      aria-labelledby={id}
      data-fresh={fresh}
      onPointerDown={() => {
        if (fresh) setStrayTaps(strayTaps + 1);
      }}
      onClose={(event) => {
        if (!event.currentTarget.open) onClose();
      }}
    >
      <div className="dialog-header">
        <h2 id={id}>{title}</h2>
        <button type="button" className="icon-button" aria-label="Close" onClick={onClose}>
          <X />
        </button>
      </div>
      {children}
    </dialog>
  );
}
