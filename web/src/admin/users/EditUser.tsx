import { api, call, type Schemas } from '../../api/client';
import { words } from '../../lib/format';
import type { Grant } from '../../session/rights';
import { Field } from '../../ui/Field';
import { Boxes } from '../ui/Boxes';
import { ChangeButton } from '../ui/ChangeButton';
import { type Attempt, changesIn, type Editable, saveEdit } from '../ui/edit';
import type { Form } from '../ui/form';

export const roles = ['STUDENT', 'STAFF', 'ADMIN'] as const;

// In the API's order, so that the two compare.
const grantLabels: Record<Grant, string> = {
  ADVISER: 'Adviser: students’ records, advising holds and permits',
  VIEWER: 'Viewer: reads and exports all that an admin can',
  OPERATOR: 'Operator: the system and dead letters',
};

const grants = Object.keys(grantLabels) as Grant[];

const fieldsOf = (form: Form) => ({
  username: form.text('username'),
  email: form.text('email'),
  role: roles.find((role) => role === form.text('role')),
  tags: form.list('tags'),
  grants: form.ticked('grants', grants),
});

function editable(user: Schemas['User']): Editable<Schemas['User'], ReturnType<typeof fieldsOf>> {
  const path = { userId: user.userId };
  return {
    opened: user,
    read: () => api.GET('/api/v1/admin/users/{userId}', { params: { path } }),
    write: (body, header) => call(api.PATCH('/api/v1/admin/users/{userId}', { params: { path, header }, body })),
    show: (row) => ({
      username: ['Name', row.username],
      email: ['Email', row.email],
      role: ['Role', words(row.role)],
      tags: ['Tag list', row.tags?.join(', ')],
      grants: ['Grant list', row.grants?.map(words).join(', ')],
    }),
  };
}

/** Edits a user, or adds one. */
export function EditUser({ user, look }: { user?: Schemas['User']; look?: string }) {
  const submit = (form: Form, attempt: Attempt) =>
    user
      ? saveEdit(editable(user), changesIn(form, fieldsOf, attempt), attempt)
      : call(api.POST('/api/v1/admin/users', { body: { userId: form.text('userId'), ...fieldsOf(form) } }));
  return (
    <ChangeButton
      label={user ? 'Edit' : 'Add user'}
      subject={user?.userId}
      look={look}
      title={user ? `Edit ${user.userId}` : 'Add a user'}
      action="Save user"
      done="The user is saved."
      submit={submit}
    >
      {!user && (
        <Field label="User id">
          <input name="userId" required maxLength={255} />
        </Field>
      )}
      <Field label="Name">
        <input name="username" required maxLength={100} defaultValue={user?.username} />
      </Field>
      <Field label="Email">
        <input name="email" inputMode="email" required maxLength={150} defaultValue={user?.email} />
      </Field>
      <Field label="Role" hint="Staff can’t enroll. They have only their grants, and the courses that they teach.">
        <select name="role" defaultValue={user?.role}>
          {roles.map((role) => (
            <option key={role} value={role}>
              {words(role)}
            </option>
          ))}
        </select>
      </Field>
      <Field label="Tags" hint="Such as a major or a class year, with commas between.">
        <input name="tags" defaultValue={user?.tags?.join(', ')} />
      </Field>
      <Boxes
        legend="Grants"
        name="grants"
        options={grants}
        label={(grant) => grantLabels[grant]}
        initial={user?.grants}
      />
    </ChangeButton>
  );
}
