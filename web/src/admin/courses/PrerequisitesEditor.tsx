import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import type { Schemas } from '../../api/client';
import { Field } from '../../ui/Field';
import { Check } from '../../ui/filters';
import { Segments } from '../ui/Segments';

type Tree = Schemas['Prerequisite'];

const mostLevels = 6;

const branchesOf = (tree: Tree) => tree.all ?? tree.any ?? [];

/** Puts the tree into the form's `prerequisites`, as JSON. On screen its root is always a group. */
export function PrerequisitesEditor({ initial }: { initial?: Tree }) {
  const [root, setRoot] = useState<Tree>(initial?.code ? { all: [initial] } : (initial ?? { all: [] }));
  const [first = {}, second] = branchesOf(root);
  return (
    <>
      <Group group={root} path={[]} onChange={setRoot} />
      <input type="hidden" name="prerequisites" value={JSON.stringify(second ? root : first)} />
    </>
  );
}

interface Props {
  /** Its place in each group around it, from 1. */
  path: number[];
  onChange: (tree: Tree) => void;
}

function Group({ group, path, onChange }: Props & { group: Tree }) {
  const kind = group.any ? 'any' : 'all';
  const branches = branchesOf(group);
  const set = (to: Tree[]) => onChange({ [kind]: to });
  // A group goes with its last branch.
  const edit = (i: number, to: Tree) =>
    set(to.code === undefined && branchesOf(to).length === 0 ? branches.toSpliced(i, 1) : branches.with(i, to));
  const name = path.length > 0 ? `group ${path.join('.')}` : 'the prerequisites';
  return (
    <div
      className={path.length > 0 ? 'tree nested' : 'tree'}
      role="group"
      aria-label={path.length > 0 ? `Group ${path.join('.')}` : 'Prerequisites'}
      data-field={path.length > 0 ? undefined : 'prerequisites'}
    >
      {branches.length > 0 && (
        <div className="tree-header">
          <Segments
            label={`What ${name} asks for`}
            options={{ all: 'All of', any: 'Any of' }}
            value={kind}
            onChange={(to) => onChange({ [to]: branches })}
          />
          {path.length > 0 && (
            <button type="button" className="icon-button" aria-label={`Remove ${name}`} onClick={() => set([])}>
              <X />
            </button>
          )}
        </div>
      )}
      {branches.map((branch, i) => {
        const props = { path: [...path, i + 1], onChange: (to: Tree) => edit(i, to) };
        return branch.code === undefined ? (
          <Group key={i} group={branch} {...props} />
        ) : (
          <Leaf key={i} leaf={branch} {...props} />
        );
      })}
      <div className="actions">
        <button
          type="button"
          className="button small"
          aria-label={`Add a code to ${name}`}
          onClick={() => set([...branches, { code: '' }])}
        >
          <Plus />
          Add a code
        </button>
        {/* The new group and its codes are two more levels. */}
        {path.length + 3 <= mostLevels && (
          <button
            type="button"
            className="button small"
            aria-label={`Add a group to ${name}`}
            onClick={() => set([...branches, { [kind === 'all' ? 'any' : 'all']: [{ code: '' }] }])}
          >
            <Plus />
            Add a group
          </button>
        )}
      </div>
    </div>
  );
}

function Leaf({ leaf, path, onChange }: Props & { leaf: Tree }) {
  const edit = (change: Tree) => onChange({ ...leaf, ...change });
  return (
    <div className="leaf" role="group" aria-label={`Prerequisite ${path.join('.')}`}>
      <Field label="Course code">
        <input
          required
          maxLength={50}
          placeholder="CS 1110"
          value={leaf.code}
          onChange={({ target }) => edit({ code: target.value })}
        />
      </Field>
      <Field label="Min. grade">
        <input
          maxLength={10}
          placeholder="Any"
          name="prerequisites.minGrade"
          value={leaf.minGrade ?? ''}
          onChange={({ target }) => edit({ minGrade: target.value.trim() || undefined })}
        />
      </Field>
      <Check
        label="May be concurrent"
        value={leaf.concurrent ?? false}
        onChange={(on) => edit({ concurrent: on || undefined })}
      />
      <button
        type="button"
        className="icon-button"
        aria-label={`Remove prerequisite ${path.join('.')}`}
        onClick={() => onChange({})}
      >
        <X />
      </button>
    </div>
  );
}
