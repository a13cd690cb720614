import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import type { Schemas } from '../../api/client';
import { Field } from '../../ui/Field';

type Instructor = Schemas['Instructor'];

/** Puts the list into the form's `instructors`, as JSON. */
export function InstructorsEditor({ initial = [] }: { initial?: Instructor[] }) {
  const [instructors, setInstructors] = useState(initial);
  return (
    <div className="stack" role="group" aria-label="Instructors" data-field="instructors">
      {instructors.map((instructor, i) => {
        const edit = (change: Partial<Instructor>) => setInstructors(instructors.with(i, { ...instructor, ...change }));
        return (
          <div key={i} className="instructor" role="group" aria-label={`Instructor ${i + 1}`}>
            <Field label="Instructor">
              <input
                required
                maxLength={100}
                name={`instructors[${i}].name`}
                value={instructor.name}
                onChange={({ target }) => edit({ name: target.value })}
              />
            </Field>
            <Field label="User id, if any">
              <input
                maxLength={255}
                name={`instructors[${i}].userId`}
                value={instructor.userId ?? ''}
                onChange={({ target }) => edit({ userId: target.value.trim() || undefined })}
              />
            </Field>
            <button
              type="button"
              className="icon-button"
              aria-label={`Remove instructor ${i + 1}`}
              onClick={() => setInstructors(instructors.toSpliced(i, 1))}
            >
              <X />
            </button>
          </div>
        );
      })}
      {instructors.length > 0 && <small>With a user id, an instructor sees the roster and grants permits.</small>}
      <div>
        <button type="button" className="button small" onClick={() => setInstructors([...instructors, { name: '' }])}>
          <Plus />
          Add an instructor
        </button>
      </div>
      <input type="hidden" name="instructors" value={JSON.stringify(instructors)} />
    </div>
  );
}
