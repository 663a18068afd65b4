import type { ReactNode } from 'react';
import type { AdminPolicy, PolicyVersion } from '../../../../generated/models.ts';
import { newlyAutoPatched } from '../../../../modules/fleet/domain/readiness/gate.ts';
import { Badge, call, DialogButton, Diff, useCan, usePages, WriteForm, type Tone } from '../../../kit/index.ts';
import { useClusterNames } from '../../shared/cluster-names.ts';
import { VersionCard, VersionList } from '../../shared/versions.tsx';
import { contentOf, reachOf } from './content.ts';
import { Impact, upsertOf } from './impact.tsx';

const OPERATIONS: Record<PolicyVersion['operation'], [string, Tone]> = {
  create: ['created', 'good'],
  update: ['changed', 'neutral'],
  delete: ['deleted', 'bad'],
  revert: ['reverted', 'info'],
};

export function Versions({ policy }: { policy: AdminPolicy }): ReactNode {
  const pages = usePages('listPolicyVersions', { path: { policyId: policy.id }, query: { limit: 20 } });
  return (
    <VersionList pages={pages}>
      {(version, previous) => <Version key={version.version} policy={policy} version={version} previous={previous} />}
    </VersionList>
  );
}

interface Props {
  policy: AdminPolicy;
  version: PolicyVersion;
}

function Version({ policy, version, previous }: Props & { previous: PolicyVersion | undefined }): ReactNode {
  const can = useCan();
  const [done, tone] = OPERATIONS[version.operation];
  const mayRevert = can('revertPolicy') && !version.deleted && version.version !== policy.version;
  const actions = (
    <>
      <Badge tone={tone}>{version.revertedFrom ? `${done} to ${version.revertedFrom}` : done}</Badge>
      {mayRevert && (
        <DialogButton small wide label="Revert to this" title={`Revert to version ${version.version}`}>
          <RevertForm policy={policy} version={version} />
        </DialogButton>
      )}
    </>
  );
  return (
    <VersionCard {...version} actions={actions}>
      {!version.deleted && (
        <Diff before={previous && !previous.deleted ? contentOf(previous) : undefined} after={contentOf(version)} />
      )}
    </VersionCard>
  );
}

function RevertForm({ policy, version: target }: Props): ReactNode {
  const live = policy.deletedAt ? undefined : policy;
  const registered = useClusterNames();
  return (
    <WriteForm
      submit="Revert"
      done={`Version ${target.version} is back, as a new version.`}
      clusters={reachOf(live, target)}
      automates={newlyAutoPatched(live, target, registered).length > 0}
      version={policy.version}
      onSubmit={({ version, ...write }) =>
        call('revertPolicy', { path: { policyId: policy.id }, version, body: { ...write, version: target.version } })
      }
    >
      <Diff before={live && contentOf(live)} after={contentOf(target)} />
      <Impact change={upsertOf(policy, target, live?.id)} />
    </WriteForm>
  );
}
