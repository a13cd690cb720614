import { type ReactNode, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Course } from '../api/client';
import { courseQuery } from '../api/courses';
import { queryClient } from '../api/queryClient';
import { excludes, labelOf, linked } from '../catalog/sections';
import { seatsIn, useEnrollments } from '../enroll/useEnrollments';
import { toast } from '../ui/Toasts';
import { type CartChoice, type CartItem, changing, choicesOf, idsOf, maxAlternates, maxItems } from './cart';
import { type Action, ChoiceDialog } from './ChoiceDialog';
import { useCart } from './useCart';
import { useCoursesById } from './useCoursesById';

/** The ways in which a course gets into the plan. Each asks only for what the course leaves open. */
export function useAdding(termId?: string, onDone?: () => void) {
  const { items, edit } = useCart(termId);
  const held = seatsIn(useEnrollments().data?.filter((one) => one.termId === termId));
  const courses = useCoursesById([...held, ...items.flatMap(idsOf)]);
  const [dialog, setDialog] = useState<ReactNode>();

  const ask = (course: Course, ways: Action[], more: { note?: string; initial?: CartChoice; item?: CartItem }) => {
    const actions = ways.map(({ label, run }): Action => ({
      label,
      run: (...chosen) => {
        run(...chosen);
        onDone?.();
      },
    }));
    const [only, ...others] = actions;
    queryClient.setQueryData(courseQuery(course.courseId).queryKey, (known) => known ?? course);
    if (only && !others.length && !more.note && !more.initial && !course.needs?.length && !course.creditsMax) {
      only.run({ courseId: course.courseId }, course);
      return;
    }
    // The page takes no focus until the dialog is gone.
    const close = () => flushSync(() => setDialog(undefined));
    setDialog(<ChoiceDialog course={course} actions={actions} {...more} onClose={close} />);
  };

  // Another section of a course that the student holds can only be had as a swap.
  const heldRival = (course: Course) =>
    courses.all(held).find((other) => other.courseId !== course.courseId && excludes(other, course))?.courseId;

  const instead = (item: CartItem, label: string): Action => ({
    label,
    run: (choice, course) =>
      edit(
        changing(item.courseId, (old) => ({
          ...choice,
          alternates: old.alternates?.filter(({ courseId }) => courseId !== choice.courseId),
          replaces: old.replaces ?? heldRival(course),
          waitlist: old.waitlist,
        })),
      ),
  });

  const alternate = (item: CartItem): Action => ({
    label: 'Add as alternate',
    run: (choice) =>
      edit(changing(item.courseId, (old) => ({ ...old, alternates: [...(old.alternates ?? []), choice] }))),
  });

  return {
    dialog,
    /** The item that names a course, in any choice. */
    itemWith: (courseId: string) =>
      items.find((item) => idsOf(item).includes(courseId)) ??
      items.find((item) => choicesOf(item).flatMap(idsOf).includes(courseId)),
    add: (course: Course) => {
      const planned = (item: CartItem) => courses.all(idsOf(item));
      const rival = items.find((item) => planned(item).some((one) => excludes(one, course) || linked(one, course)));
      if (rival) {
        const room = (rival.alternates?.length ?? 0) < maxAlternates;
        ask(course, [...(room ? [alternate(rival)] : []), instead(rival, 'Plan this instead')], {
          note: `Your plan has ${planned(rival).map(labelOf).join(' with ')}.`,
          item: rival,
        });
        return;
      }
      if (items.length >= maxItems) {
        toast(`A plan holds ${maxItems} courses. Remove one to add another.`);
        return;
      }
      const replaces = heldRival(course);
      const run = (choice: CartChoice) => edit((old) => [...old, { ...choice, replaces }]);
      ask(course, [{ label: replaces ? 'Plan the swap' : 'Add to plan', run }], {
        note: replaces && `You have ${courses.label(replaces)}. You keep it unless you get this one.`,
      });
    },
    addAlternate: (item: CartItem, course: Course) => ask(course, [alternate(item)], { item }),
    change: (item: CartItem, course: Course) => ask(course, [instead(item, 'Save')], { initial: item, item }),
  };
}
