import { Check, Plus } from 'lucide-react';
import { useLocation } from 'wouter';
import type { Course } from '../api/client';
import { labelOf } from '../catalog/sections';
import { useEnrollments } from '../enroll/useEnrollments';
import { useRights } from '../session/rights';
import { idsOf } from './cart';
import { useAdding } from './useAdding';

export const planPath = (termId: string) => `/plan?term=${encodeURIComponent(termId)}`;

/** Adds a section to the student's plan, or says that it is there and leads to it. */
export function PlanButton({ course }: { course: Course }) {
  const { courseId, termId } = course;
  const { add, itemWith, dialog } = useAdding(termId);
  const has = useEnrollments().data?.some((one) => one.courseId === courseId);
  const [, navigate] = useLocation();
  if (!useRights().enroll || !termId || course.archived || has) return null;
  const item = itemWith(courseId);
  const label = item ? (idsOf(item).includes(courseId) ? 'In plan' : 'Alternate') : 'Add to plan';
  // It is one button in both states, so that it keeps the focus.
  return (
    <>
      <button
        type="button"
        className={`button plan-button ${item ? 'good' : ''}`}
        aria-label={`${label}: ${labelOf(course)}`}
        onClick={(event) => {
          if (event.detail > 1) return;
          if (item) navigate(planPath(termId));
          else add(course);
        }}
      >
        {item ? <Check /> : <Plus />}
        {label}
      </button>
      {dialog}
    </>
  );
}
