import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import type { AdminPolicy } from '../../../../generated/models.ts';
import {
  Badge,
  call,
  Card,
  Code,
  DialogButton,
  Empty,
  hasCode,
  LinkButton,
  Loaded,
  Notice,
  Page,
  Tabs,
  Time,
  useApi,
  useCan,
  workloadPath,
  WriteForm,
  type Tab,
} from '../../../kit/index.ts';
import { reachOf, titleOf } from './content.ts';
import { Delivery } from './delivery.tsx';
import { Editor } from './editor.tsx';
import { Impact } from './impact.tsx';
import { manifestOf } from './manifest.ts';
import { Rules } from './rules.tsx';
import { Versions } from './versions.tsx';

const CRUMBS = [{ label: 'Policies', to: '/admin/policies' }];

export default function Policy(): ReactNode {
  const { id = '' } = useParams();
  const read = useApi('getPolicy', { path: { policyId: id } });
  const policy = read.data;
  if (!policy) {
    return (
      <Page title="Policy" crumbs={CRUMBS}>
        {hasCode(read.error, 'not_found') ? (
          <Empty title="There is no such policy" action={<LinkButton to="/admin/policies">See them all</LinkButton>} />
        ) : (
          <Loaded read={read}>{() => null}</Loaded>
        )}
      </Page>
    );
  }
  return (
    <Page
      title={titleOf(policy)}
      description={policy.description}
      crumbs={CRUMBS}
      badges={<Badge>version {policy.version}</Badge>}
      actions={<Actions policy={policy} />}
    >
      {policy.deletedAt && (
        <Notice tone="warn">
          {policy.updatedBy.name} deleted this <Time value={policy.deletedAt} />. Reverting to an earlier version brings
          it back.
        </Notice>
      )}
      <Sections policy={policy} />
    </Page>
  );
}

function Sections({ policy }: { policy: AdminPolicy }): ReactNode {
  const { type, name, deletedAt } = policy;
  const mayEdit = useCan()('updatePolicy') && !deletedAt && type !== 'workload-override';
  const rules = mayEdit ? (
    <Editor key={policy.id} type={type} stored={policy} start={policy} />
  ) : (
    <Rules type={type} content={policy} />
  );
  const tabs: Tab[] = [
    { id: 'rules', label: 'Rules', content: rules, keepsState: true },
    { id: 'versions', label: 'Versions', content: <Versions policy={policy} /> },
  ];
  if (!deletedAt) tabs.push({ id: 'clusters', label: 'Clusters', content: <Delivery policy={policy} /> });
  // From Git, a default or an override would count as an ordinary policy.
  if (type === 'policy') {
    const yaml = (
      <Card>
        <p className="muted">
          As it is saved, for kubectl or Git. While the hub has this policy too, give the copy another name.
        </p>
        <Code label="RightsizingPolicy" file={`${name}.yaml`} text={manifestOf(policy)} />
      </Card>
    );
    tabs.push({ id: 'yaml', label: 'YAML', content: yaml });
  }
  return <Tabs label="The policy" tabs={tabs} />;
}

function Actions({ policy }: { policy: AdminPolicy }): ReactNode {
  const can = useCan();
  if (policy.workloadId) return <LinkButton to={workloadPath(policy.workloadId)}>Go to the workload</LinkButton>;
  if (policy.deletedAt || !can('deletePolicy')) return null;
  return (
    <DialogButton wide label="Delete" title={`Delete ${titleOf(policy)}`}>
      <WriteForm
        submit="Delete"
        variant="danger"
        done="Deleted. Agents remove it with their next pull."
        clusters={reachOf(policy)}
        version={policy.version}
        onSubmit={({ reason, version }) =>
          call('deletePolicy', { path: { policyId: policy.id }, version, body: { reason } })
        }
      >
        <p>Its workloads follow the next policy that selects them, or the defaults. A revert undoes the deletion.</p>
        <Impact change={{ op: 'delete', policyId: policy.id }} />
      </WriteForm>
    </DialogButton>
  );
}
