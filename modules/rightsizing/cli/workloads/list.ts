import {
  Exclusion,
  GPUFilter,
  Mode,
  ResourceName,
  RiskFlag,
  type WorkloadKind,
  type WorkloadList,
  type WorkloadRow,
} from '../../../../generated/models.ts';
import { requireClusters, withHub } from '../../../../platform/cli/connection.ts';
import type { ReadFlags } from '../../../../platform/cli/options.ts';
import { remark, show, tableOr } from '../../../../platform/cli/output.ts';
import type { Column } from '../../../../platform/cli/table.ts';
import { dollars } from '../../../../platform/cli/terminal.ts';
import { countOf } from '../../../../platform/domain/text.ts';
import { UNASSIGNED } from '../../../identity/domain/ownership.ts';
import { percent, podRequestChange, RESOURCE_TITLES } from '../../domain/explaining/amounts.ts';
import { describeSplit, heldBackIn, limitMoves, podProgress } from '../../domain/explaining/status.ts';
import { splitIn, splitSavings } from '../../domain/sizing/split.ts';
import { readWorkloads } from './find.ts';

export interface ListFlags extends ReadFlags {
  cluster?: string[];
  namespace?: string[];
  team?: string[];
  kind?: WorkloadKind[];
  mode?: Mode[];
  exclusion?: Exclusion[];
  risk?: RiskFlag[];
  gpu?: GPUFilter[];
  minSavings?: number;
  sort: 'savings' | 'confidence' | 'name';
  order?: 'asc' | 'desc';
  limit?: number;
}

/** A cell that is undefined shows as a dash. An optional column is shown only if some row has something in it. */
const COLUMNS: (Column & { optional?: boolean; cell: (row: WorkloadRow) => string | undefined })[] = [
  { title: 'Workload', cell: ({ id }) => id },
  { title: 'Team', cell: ({ team }) => (team === UNASSIGNED ? undefined : team) },
  { title: 'CPU/pod', cell: ({ containers }) => containers && podRequestChange(containers, 'cpu') },
  { title: 'Memory/pod', cell: ({ containers }) => containers && podRequestChange(containers, 'memory') },
  { title: 'Limits', optional: true, cell: (row) => ofBoth((resource) => limitMoves(row.containers ?? [], resource)) },
  {
    title: 'Agent',
    optional: true,
    cell: (row) => ofBoth((resource) => podProgress(row.containers ?? [], row, resource)),
  },
  { title: 'Savings/mo', align: 'right', cell: (row) => row.monthlySavingsUSD && dollars(splitIn(row).savings.total) },
  { title: 'Increase/mo', align: 'right', optional: true, cell: increaseOf },
  {
    title: 'Confidence',
    align: 'right',
    cell: ({ confidence }) => (confidence === undefined ? undefined : percent(confidence)),
  },
  { title: 'Mode', cell: modeOf },
  { title: 'Phase', cell: ({ phase }) => phase },
  {
    title: 'Held back',
    optional: true,
    cell: ({ containers }) =>
      heldBackIn(containers)
        .map(({ reason }) => reason)
        .join(','),
  },
  { title: 'Risks', cell: ({ riskFlags = [] }) => riskFlags.join(',') },
];

export function list(text: string | undefined, flags: ListFlags): Promise<void> {
  const { cluster, namespace, team, kind, mode, exclusion, risk, gpu, minSavings, sort, order } = flags;
  const filter = {
    cluster,
    namespace,
    team,
    kind,
    mode,
    exclusion,
    riskFlag: risk,
    gpu,
    minSavings,
    q: text,
    sort,
    order,
  };
  return withHub(flags, async (hub) => {
    const workloads = await readWorkloads(hub, filter, flags.limit);
    if (workloads.total === 0 && cluster) await requireClusters(hub, cluster);
    const columns = COLUMNS.filter(({ optional, cell }) => !optional || workloads.items.some(cell));
    const rows = workloads.items.map((row) => columns.map((column) => column.cell(row) ?? '-'));
    await show(flags, workloads, () => tableOr('No workload matches.', columns, rows));
    if (flags.output === 'table' && rows.length > 0) remark('', totalOf(workloads));
  });
}

function ofBoth(describe: (resource: ResourceName) => string[]): string {
  return ResourceName.flatMap((resource) => {
    const parts = describe(resource);
    return parts.length > 0 ? `${RESOURCE_TITLES[resource]}: ${parts.join(', ')}` : [];
  }).join('; ');
}

function increaseOf(row: WorkloadRow): string {
  const { total } = splitIn(row).increases;
  return total > 0 ? dollars(total) : '';
}

function modeOf({ modes: { cpu, memory }, exclusion }: WorkloadRow): string {
  if (exclusion === 'excluded') return 'excluded';
  return `${cpu === memory ? cpu : `cpu=${cpu},memory=${memory}`}${exclusion === 'uncertain' ? ',maybe-excluded' : ''}`;
}

function totalOf({ items, total }: WorkloadList): string {
  const savings = describeSplit(splitSavings(items.flatMap((row) => row.monthlySavingsUSD ?? [])), dollars);
  const shown = `${items.length < total ? `${items.length} of ` : ''}${countOf(total, 'workload')}`;
  return `${shown}, with estimated savings of ${savings}. "allot explain WORKLOAD" shows why.`;
}
