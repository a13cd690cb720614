import { ExternalLink } from 'lucide-react';

/** Shows nothing where no setting names the Temporal UI. */
export function WorkflowLink({ url }: { url: string }) {
  return (
    url && (
      <a className="button" href={url} target="_blank" rel="noreferrer">
        Open in Temporal
        <ExternalLink />
      </a>
    )
  );
}
