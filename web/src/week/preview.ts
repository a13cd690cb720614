import type { FocusEvent, PointerEvent } from 'react';
import type { Course } from '../api/client';
import { createStore } from '../lib/store';

const preview = createStore<{ from?: Element; courses: Course[] }>({ courses: [] });

export const usePreview = () => preview.useValue().courses;

function end(from: Element | null) {
  if (preview.get().from === from) preview.update(() => ({ courses: [] }));
}

// An element that is removed gets no event.
const endWhenGone = (element: Element | null) => () => end(element);

/** Props for an element that shows these courses in the week while it is pointed at, has the focus, or was last touched. */
export function previewing(courses: Course[]) {
  const start = ({ currentTarget }: { currentTarget: Element }) =>
    preview.update(() => ({ from: currentTarget, courses }));
  return {
    ref: endWhenGone,
    onPointerEnter: start,
    onFocus: start,
    // A finger leaves as soon as it lifts, and hides the screen until then.
    onPointerLeave: (event: PointerEvent) => {
      if (event.pointerType !== 'touch') end(event.currentTarget);
    },
    onBlur: (event: FocusEvent) => {
      if (!event.currentTarget.contains(event.relatedTarget)) end(event.currentTarget);
    },
  };
}
