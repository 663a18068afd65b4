import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import type { ClusterAdmin } from '../../../../generated/models.ts';
import {
  DialogButton,
  Empty,
  hasCode,
  LinkButton,
  Loaded,
  Notice,
  Page,
  Tabs,
  useApi,
  useCan,
} from '../../../kit/index.ts';
import { ClusterNodes } from '../../cost/nodes/nodes.tsx';
import { HistoryLink } from '../../identity/audit/history-link.tsx';
import { PauseButton } from '../../rightsizing/automation/pause-button.tsx';
import { Defaults } from '../../rightsizing/policies/defaults.tsx';
import { Agent } from './agent.tsx';
import { EditForm, EpochForm, RemovalForm } from './forms.tsx';
import { Overview } from './overview.tsx';
import { Readiness, ReadinessHistory } from './readiness.tsx';
import { ClusterBadges } from './status.tsx';

const CRUMBS = [{ label: 'Clusters', to: '/clusters' }];

export default function Cluster(): ReactNode {
  const { cluster: name = '' } = useParams();
  const read = useApi('getClusterAdmin', { path: { cluster: name } }, { everySeconds: 15 });
  const cluster = read.data;
  if (hasCode(read.error, 'cluster_not_found', 'invalid_cluster')) {
    return (
      <Page title={name} crumbs={CRUMBS}>
        <Empty title="There is no such cluster" action={<LinkButton to="/clusters">See them all</LinkButton>}>
          It may have been removed.
        </Empty>
      </Page>
    );
  }
  return (
    <Page
      title={name}
      description={cluster?.description}
      crumbs={CRUMBS}
      badges={cluster && <ClusterBadges environment={cluster.environment} paused={cluster.paused} />}
      actions={cluster && <Actions cluster={cluster} />}
    >
      <Loaded read={read}>{(data) => <Sections cluster={data} />}</Loaded>
    </Page>
  );
}

function Actions({ cluster }: { cluster: ClusterAdmin }): ReactNode {
  const can = useCan();
  return (
    <>
      <HistoryLink types={['cluster']} id={cluster.name} />
      <PauseButton cluster={cluster} automation={cluster.automation} />
      {can('updateCluster') && (
        <DialogButton wide label="Edit" title={`Edit ${cluster.name}`}>
          <EditForm cluster={cluster} />
        </DialogButton>
      )}
      {can('deleteCluster') && (
        <DialogButton label="Remove" title={`Remove ${cluster.name}`}>
          <RemovalForm cluster={cluster} />
        </DialogButton>
      )}
    </>
  );
}

function Sections({ cluster }: { cluster: ClusterAdmin }): ReactNode {
  const { name, agent, automation, policySource } = cluster;
  const can = useCan();
  const info = useApi('listClusters', {}, { everySeconds: 15 }).data?.items.find((one) => one.name === name);
  const confirmation = can('confirmClusterEpoch') && (
    <DialogButton small label="Review" title={`Let the agent of ${name} go on`}>
      <EpochForm cluster={cluster} />
    </DialogButton>
  );
  const readiness = (
    <>
      <Readiness cluster={name} />
      <ReadinessHistory cluster={name} />
    </>
  );
  const defaults = (
    <>
      {policySource === 'git' && <Notice>This cluster takes policies from Git only, so these do not reach it.</Notice>}
      <Defaults cluster={name} />
    </>
  );
  return (
    <>
      {agent.epochChanged && (
        <Notice tone="warn" action={confirmation}>
          The hub's database is new or restored. The agent changes nothing until an admin lets it go on.
        </Notice>
      )}
      {automation.paused && <Notice tone="warn">Automation is paused here: {automation.reason}</Notice>}
      <Tabs
        label="The cluster"
        tabs={[
          { id: 'overview', label: 'Overview', content: <Overview cluster={cluster} info={info} /> },
          { id: 'readiness', label: 'Readiness', content: readiness },
          { id: 'capacity', label: 'Capacity', content: <ClusterNodes cluster={name} /> },
          { id: 'defaults', label: 'Defaults', content: defaults, keepsState: true },
          { id: 'agent', label: 'Agent', content: <Agent cluster={cluster} info={info} />, keepsState: true },
        ]}
      />
    </>
  );
}
