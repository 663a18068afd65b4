import { sumOf } from '../../domain/collections.ts';
import { percent, podRequestChange } from '../../domain/explaining/amounts.ts';
import { UNASSIGNED } from '../../domain/teams/ownership.ts';
import { countOf } from '../../domain/text.ts';
import type { WorkloadList, WorkloadRow } from '../../generated/models.ts';
import { requireClusters, withHub } from '../daily/connection.ts';
import { remark, show, tableOr } from '../daily/output.ts';
import type { Column } from '../table.ts';
import { dollars } from '../terminal.ts';
import type { ListFlags } from './command.ts';
import { readWorkloads } from './find.ts';

/** A cell that is undefined shows as a dash. */
const COLUMNS: (Column & { cell(row: WorkloadRow): string | undefined })[] = [
  { title: 'Workload', cell: ({ id }) => id },
  { title: 'Team', cell: ({ team }) => (team === UNASSIGNED ? undefined : team) },
  { title: 'CPU/pod', cell: ({ containers }) => containers && podRequestChange(containers, 'cpu') },
  { title: 'Memory/pod', cell: ({ containers }) => containers && podRequestChange(containers, 'memory') },
  { title: 'Savings/mo', align: 'right', cell: ({ monthlySavingsUSD: usd }) => usd && dollars(usd.total) },
  {
    title: 'Confidence',
    align: 'right',
    cell: ({ confidence }) => (confidence === undefined ? undefined : percent(confidence)),
  },
  { title: 'Mode', cell: ({ modes: { cpu, memory } }) => (cpu === memory ? cpu : `cpu=${cpu},memory=${memory}`) },
  { title: 'Phase', cell: ({ phase }) => phase },
  { title: 'Risks', cell: ({ riskFlags = [] }) => riskFlags.join(',') },
];

export function list(text: string | undefined, flags: ListFlags): Promise<void> {
  const { cluster, namespace, team, kind, mode, risk, gpu, minSavings, sort, order } = flags;
  const filter = { cluster, namespace, team, kind, mode, riskFlag: risk, gpu, minSavings, q: text, sort, order };
  return withHub(flags, async (hub) => {
    const workloads = await readWorkloads(hub, filter, flags.limit);
    if (workloads.total === 0 && cluster) await requireClusters(hub, cluster);
    const rows = workloads.items.map((row) => COLUMNS.map((column) => column.cell(row) ?? '-'));
    await show(flags, workloads, () => tableOr('No workload matches.', COLUMNS, rows));
    if (flags.output === 'table' && rows.length > 0) remark('', totalOf(workloads));
  });
}

function totalOf({ items, total }: WorkloadList): string {
  const savings = sumOf(items, ({ monthlySavingsUSD }) => monthlySavingsUSD?.total ?? 0);
  const shown = `${items.length < total ? `${items.length} of ` : ''}${countOf(total, 'workload')}`;
  return `${shown}, with estimated savings of ${dollars(savings)} a month. "allot explain WORKLOAD" shows why.`;
}
