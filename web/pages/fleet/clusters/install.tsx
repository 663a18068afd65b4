import { useState, type ReactNode } from 'react';
import type { InstallFormat } from '../../../../generated/models.ts';
import { Card, Checkbox, Code, Loaded, Segments, useApi, useDraft, type Options } from '../../../kit/index.ts';

const FORMATS: Options<InstallFormat> = [
  { value: 'helm', label: 'Helm script' },
  { value: 'values', label: 'Helm values' },
  { value: 'argocd', label: 'Argo CD' },
];

export function Install({ cluster }: { cluster: string }): ReactNode {
  const [format, setFormat] = useState<InstallFormat>('helm');
  const { draft, bind } = useDraft({ webhook: false, certManager: false });
  const query = { format, webhook: draft.webhook, certManager: draft.webhook && draft.certManager };
  const read = useApi('getClusterInstall', { path: { cluster }, query }, { keepPrevious: true });
  return (
    <Card
      title="Install the agent"
      description="It runs in the cluster and calls the hub, which holds no credentials of the cluster."
      actions={<Segments label="Format" options={FORMATS} value={format} onChange={setFormat} />}
    >
      <div className="checks">
        <Checkbox label="With the webhook, so that new pods start at the right size" {...bind('webhook')} />
        {draft.webhook && <Checkbox label="Its certificate comes from cert-manager" {...bind('certManager')} />}
      </div>
      <Loaded read={read}>
        {({ notes = [], filename, content, argocdIgnoreDifferences }) => (
          <>
            <ul className="install-notes" aria-label="Read these first">
              {notes.map((note) => (
                <li key={note}>{note}</li>
              ))}
            </ul>
            <Code label={filename} file={filename} text={content} />
            <details>
              <summary>If Argo CD manages workloads in this cluster</summary>
              <Code label="argocdIgnoreDifferences" file="argocd-cm.yaml" text={argocdIgnoreDifferences} />
            </details>
          </>
        )}
      </Loaded>
    </Card>
  );
}
