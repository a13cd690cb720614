import type { Course } from '../../api/client';
import { Field } from '../../ui/Field';

/** The fields that place a course in an offering and a pool. */
export function SectionFields({ course }: { course?: Course }) {
  return (
    <>
      <div className="fields narrow">
        <Field label="Code" hint="Shared by its sections.">
          <input name="code" maxLength={50} defaultValue={course?.code} />
        </Field>
        <Field label="Section">
          <input name="section" maxLength={50} defaultValue={course?.section} />
        </Field>
        <Field label="Component" hint="Such as LEC or LAB.">
          <input name="component" maxLength={20} defaultValue={course?.component} />
        </Field>
        <Field label="Class number">
          <input name="number" maxLength={50} defaultValue={course?.number} />
        </Field>
        <Field label="Needs" hint="Components to take with it, as LAB, DIS.">
          <input name="needs" maxLength={160} defaultValue={course?.needs?.join(', ')} />
        </Field>
        <Field label="Group" hint="Links only within it.">
          <input name="group" maxLength={50} defaultValue={course?.group} />
        </Field>
        <Field label="Pool" hint="Shares seats with its cross-listings.">
          <input name="poolId" maxLength={50} defaultValue={course?.poolId} />
        </Field>
        <Field label="Topic">
          <input name="topic" maxLength={255} defaultValue={course?.topic} />
        </Field>
      </div>
      <label className="check">
        <input type="checkbox" name="repeatable" defaultChecked={course?.repeatable} />
        Repeatable: a student may hold several such sections
      </label>
    </>
  );
}
