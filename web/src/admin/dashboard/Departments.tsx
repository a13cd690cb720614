import { useState } from 'react';
import type { Schemas } from '../../api/client';
import { number } from '../../lib/format';
import { Bars } from '../charts/Bars';
import { inTerm } from '../terms/workingTerm';
import { Panel } from '../ui/Panel';

const listed = 10;

export function Departments({ departments, termId }: { departments: Schemas['DepartmentFigures'][]; termId: string }) {
  const [all, setAll] = useState(false);
  const ranked = departments.toSorted((a, b) => b.enrollments - a.enrollments);
  const toggle = (
    <button className="button small" onClick={() => setAll(!all)}>
      {all ? `Top ${listed}` : `All ${ranked.length}`}
    </button>
  );
  return (
    <Panel title="Departments" actions={ranked.length > listed && toggle}>
      <Bars
        max={ranked[0]?.enrollments ?? 0}
        bars={ranked.slice(0, all ? undefined : listed).map(({ department, enrollments, utilizationPercent }) => ({
          href: inTerm('/admin/courses', termId, { department }),
          name: department || 'No department',
          value: enrollments,
          figure: `${number(enrollments)} · ${number(utilizationPercent)}% full`,
        }))}
      />
    </Panel>
  );
}
