import { useEffect } from 'react';
import { createStore } from '../../lib/store';
import { useSession } from '../../session/session';
import { SignedOutNotice } from '../ui/SignedOutNotice';
import type { Options } from './upload';

interface Draft extends Omit<Options, 'kind' | 'termId'> {
  /** Unset until the user picks another than the page suggests. */
  termId?: string;
  chosen?: { file: File; at: number };
}

export const blank: Draft = {
  encoding: '',
  releaseSeats: false,
  defaultCapacity: '',
  fileTerm: '',
  reinfer: false,
  source: '',
  replace: false,
  mapping: {},
};

// Outside the page, which goes when the session does. In memory only, since a file may hold anyone's records.
const kept = createStore<{ owner?: string; draft: Draft }>({ draft: blank });

/** The file and its options. They outlast a session, are shown to nobody else, and go when the user leaves the page. */
export function useDraft() {
  const userId = useSession().me?.userId;
  const { owner, draft } = kept.useValue();
  useEffect(() => {
    const page = location.pathname;
    return () => {
      if (location.pathname !== page) kept.update(() => ({ draft: blank }));
    };
  }, []);
  const replace = (next: Draft) => kept.update(() => ({ owner: userId, draft: next }));
  return [owner === userId ? draft : blank, replace] as const;
}

/** Tells someone whose session has ended how to sign in without losing their file. */
export function KeptFile() {
  const { me } = useSession();
  const { owner, draft } = kept.useValue();
  return !me && draft.chosen && <SignedOutNotice userId={owner} kept="Your file and its options are kept." />;
}
