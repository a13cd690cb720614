import { Badge } from '../../ui/Badge';

export function Tags({ label = 'Tags', of = [] }: { label?: string; of?: string[] }) {
  if (of.length === 0) return null;
  return (
    <div className="actions tags" role="group" aria-label={label}>
      <small>{label}</small>
      {of.map((tag) => (
        <Badge key={tag} tone="info">
          {tag}
        </Badge>
      ))}
    </div>
  );
}
