// The hub's policies and those found in clusters, in one table because they compete.
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { AdminPolicy, ClusterPolicyInventory, PolicyInventoryItem } from '../../../../generated/models.ts';
import { compareText, sumOf } from '../../../../platform/domain/collections.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import { ACTIONS_COLUMN, Badge, Code, DialogButton, format, Notice, policyPath, Table } from '../../../kit/index.ts';
import { manifestOf } from './manifest.ts';
import { describeSelector, Settings } from './rules.tsx';

export interface Contender
  extends Pick<AdminPolicy, 'name' | 'description' | 'priority' | 'clusters'>, Pick<PolicyInventoryItem, 'spec'> {
  /** Only the hub's have one. */
  id?: string;
  /** What the agents said of it. */
  reports: (PolicyInventoryItem & { cluster: string })[];
}

/** In the order in which they win. */
export function contendersOf(policies: AdminPolicy[], inventories: ClusterPolicyInventory[]): Contender[] {
  const reported = inventories.flatMap(({ cluster, items }) => items.map((item) => ({ ...item, cluster })));
  const ofHub = policies.map((policy) => ({
    ...policy,
    reports: reported.filter(({ source, hubPolicyId }) => source === 'hub' && hubPolicyId === policy.id),
  }));
  const ofClusters = reported
    .filter(({ source }) => source === 'git')
    .map((item) => ({ ...item, clusters: [item.cluster], reports: [item] }));
  return [...ofHub, ...ofClusters].sort((a, b) => b.priority - a.priority || compareText(a.name, b.name));
}

export function Ranking({ rows, empty }: { rows: Contender[]; empty: ReactNode }): ReactNode {
  return (
    <Table
      label="Policies"
      rows={rows}
      rowKey={({ id, name, clusters }) => id ?? `${clusters.join()}/${name}`}
      empty={empty}
      columns={[
        { title: 'Policy', cell: (row) => <Name policy={row} /> },
        { title: 'Priority', align: 'right', cell: ({ priority }) => priority },
        { title: 'Clusters', cell: ({ clusters }) => listSome(clusters, 3) || 'all' },
        { title: 'Selects', cell: ({ spec }) => (spec ? describeSelector(spec.selector) : 'not reported') },
        { title: 'Sets', cell: ({ spec }) => <Settings spec={spec} /> },
        { title: 'Wins for', align: 'right', cell: ({ reports }) => wonBy(reports) },
        { ...ACTIONS_COLUMN, cell: (row) => !row.id && <ViewButton policy={row} /> },
      ]}
    />
  );
}

function Name({ policy: { id, name, description, reports } }: { policy: Contender }): ReactNode {
  const refusals = reports.filter(({ valid }) => !valid);
  return (
    <>
      {id ? <Link to={policyPath(id)}>{name}</Link> : <strong>{name}</strong>} {!id && <Badge>Git or kubectl</Badge>}{' '}
      {refusals.length > 0 && (
        <Badge tone="bad" title={refusals[0]?.message}>
          {id
            ? `refused in ${listSome(
                refusals.map(({ cluster }) => cluster),
                2,
              )}`
            : 'invalid'}
        </Badge>
      )}
      <span className="sub">{description}</span>
    </>
  );
}

function wonBy(reports: Contender['reports']): ReactNode {
  if (reports.length === 0) return <span className="muted">not reported</span>;
  return format.count(
    sumOf(reports, ({ matchedWorkloads = 0 }) => matchedWorkloads),
    'workload',
  );
}

function ViewButton({ policy: { name, spec, reports } }: { policy: Contender }): ReactNode {
  const [report] = reports;
  return (
    <DialogButton small wide label="View" title={`${name} in ${report?.cluster ?? ''}`}>
      <p>It belongs to the cluster, so the hub cannot change it. Change it in Git, or with kubectl.</p>
      {report?.message && <Notice tone="warn">{report.message}</Notice>}
      {spec && <Code label="As the agent reported it" file={`${name}.yaml`} text={manifestOf({ name, spec })} />}
    </DialogButton>
  );
}
