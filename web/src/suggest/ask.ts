import { api, call, type Course } from '../api/client';
import { codeKey } from '../catalog/sections';
import type { Wishes } from './cost';
import { leadsOf, type Want } from './options';
import type { Answer, Question } from './search';

/** What the list calls a course. One with no code goes by its id. */
export const codeOf = ({ code, courseId }: Course) => code ?? courseId;

export const hasCode = (code: string) => (course: Course) => codeKey(codeOf(course)) === codeKey(code);

async function sectionsOf(termId: string, code: string): Promise<Course[]> {
  const find = async (query: { code: string } | { q: string; size: number }) => {
    const page = await call(api.GET('/api/v1/terms/{termId}/offerings', { params: { path: { termId }, query } }));
    return page.content.flatMap(({ courses }) => courses).filter(hasCode(code));
  };
  const sections = code.length <= 50 ? await find({ code }) : [];
  return sections.length > 0 ? sections : find({ q: code.slice(0, 200), size: 1 });
}

interface Request {
  termId: string;
  codes: string[];
  wishes: Wishes;
  /** The first choices of the plan. */
  planned: Course[];
  held: Course[];
}

export interface Suggestions extends Answer, Question {
  unknown: string[];
  /** Codes in which the student has a seat, which stay as they are. */
  had: string[];
}

/** Reads the offerings with their seats of this moment, and searches in a worker, so that the page never waits. */
export async function ask({ termId, codes, wishes, planned, held }: Request): Promise<Suggestions> {
  // It loads while the offerings do.
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const answer = new Promise<Answer | undefined>((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<Answer>) => resolve(data);
    worker.onerror = () => resolve(undefined);
  });
  try {
    const offerings = await Promise.all(
      codes.map(async (code) => ({ code, sections: await sectionsOf(termId, code) })),
    );
    const unknown = offerings.flatMap(({ code, sections }) => (sections.length === 0 ? code : []));
    const all = offerings.flatMap(({ code, sections }): Want[] => {
      if (!sections[0]) return [];
      const want = { code: codeOf(sections[0]), sections };
      const inPlan = planned.filter(hasCode(code));
      return inPlan.length > 0 ? inPlan.map((one) => ({ ...want, planned: one })) : [want];
    });
    const isHad = (want: Want) => leadsOf(want).some((lead) => held.some(({ courseId }) => courseId === lead.courseId));
    const question = { wants: all.filter((want) => !isHad(want)), held, wishes };
    const known = { ...question, unknown, had: all.filter(isHad).map(({ code }) => code) };
    if (question.wants.length === 0) return { ...known, weeks: [], complete: true };
    worker.postMessage(question);
    const found = await answer;
    if (!found) throw new Error('The search could not be started');
    return { ...known, ...found };
  } finally {
    worker.terminate();
  }
}
