import type { Schemas } from '../api/client';
import { useSession } from './session';

export type Grant = NonNullable<Schemas['User']['grants']>[number];

/** What the user may do. It only spares them refusals: the server does the real checking. */
export function useRights() {
  const { me } = useSession();
  const edit = me?.role === 'ADMIN';
  const has = (grant: Grant) => edit || Boolean(me?.grants?.includes(grant));
  const [advise, view, operate, teach] = [has('ADVISER'), has('VIEWER'), has('OPERATOR'), Boolean(me?.teaches)];
  return {
    enroll: me?.role === 'STUDENT',
    /** One's own settings. */
    choose: Boolean(me),
    teach,
    advise,
    view,
    operate,
    edit,
    /** The system's state and the dead letters. */
    monitor: view || operate,
  };
}

export type Right = keyof ReturnType<typeof useRights>;
