// The formats for people. All show the same content.
import {
  ResourceName,
  type ContainerRecommendation,
  type RiskFlag,
  type Savings,
  type WorkloadRecommendation,
} from '../../../../generated/models.ts';
import { markdownTable, markdownText, plainTable, type Column } from '../../../../platform/cli/table.ts';
import { dollars, printable } from '../../../../platform/cli/terminal.ts';
import { groupBy, maxBy, sumOf, unique } from '../../../../platform/domain/collections.ts';
import { GIB } from '../../../../platform/domain/quantity.ts';
import { round } from '../../../../platform/domain/rounding.ts';
import { countOf, listSome } from '../../../../platform/domain/text.ts';
import { formatDuration, formatTime, parseDuration } from '../../../../platform/domain/time.ts';
import { change, percent, requestChange } from '../../domain/explaining/amounts.ts';
import { describeStartup, inWords } from '../../domain/explaining/calculation.ts';
import { describeNodeGroup, NODE_GROUPS_EXPLAINED } from '../../domain/explaining/node-groups.ts';
import { DEFAULT_STRATEGY, PROFILES } from '../../domain/sizing/profiles.ts';
import { splitSavings } from '../../domain/sizing/split.ts';
import { flagsOf, type Report } from './report.ts';

interface Row {
  workload: WorkloadRecommendation;
  container: ContainerRecommendation;
}

/** An optional one is shown only if some row has something in it. */
const COLUMNS: (Column & { cell: (row: Row) => string; optional?: boolean })[] = [
  { title: 'Workload', cell: ({ workload: { workload } }) => `${workload.namespace}/${workload.name}` },
  { title: 'Kind', cell: ({ workload }) => workload.workload.kind },
  { title: 'Container', cell: ({ container }) => container.name },
  { title: 'CPU request', cell: ({ container }) => requestChange(container, 'cpu') },
  { title: 'CPU limit', optional: true, cell: ({ container }) => movedLimit(container, 'cpu') },
  { title: 'Memory request', cell: ({ container }) => requestChange(container, 'memory') },
  { title: 'Memory limit', optional: true, cell: ({ container }) => movedLimit(container, 'memory') },
  { title: 'Savings/mo', align: 'right', cell: ({ container }) => dollars(apart([container]).savings) },
  { title: 'Increase/mo', align: 'right', optional: true, cell: ({ container }) => increaseOf(container) },
  { title: 'History', align: 'right', cell: ({ workload }) => inWords(workload.dataCoverage.covered ?? '') },
  { title: 'Confidence', align: 'right', cell: ({ workload }) => percent(workload.confidence) },
  {
    title: 'Risks',
    cell: ({ workload, container }) => [...flagsOf(workload, container), ...dataNotes(container)].join(', '),
  },
];

const MEANINGS: Record<RiskFlag, string> = {
  throttled: 'CPU was throttled this week, so it is not lowered, and rises above the limit of that time',
  'oom-killed': 'killed for lack of memory this week, so memory is not lowered, and rises above the limit of that time',
  restarting: 'restarted three times or more this week; find out why before changing it',
  'hpa-coupled': "an autoscaler's target is a share of the request; change both together",
  sidecar: 'may be injected, and then is not sized in the workload itself',
  'short-lived': 'runs only part of the time, so peaks may have gone unseen',
  'low-confidence': 'too little data to rely on; let more accumulate',
  'jvm-fixed-heap': 'the heap is set by a flag, and memory must stay above it',
  'node-limited': 'needs more than its nodes have room for, and is advised what fits',
  'policy-limited': 'needs more than the policy allows',
};

export function toTable(report: Report): string {
  const lines = (texts: string[]): string => texts.map(printable).join('\n');
  return paragraphs([headline(report), plainTable(...tableOf(report)), lines(totals(report)), lines(remarks(report))]);
}

export function toMarkdown(report: Report): string {
  const list = (texts: string[]): string => texts.map((text) => `- ${markdownText(text)}`).join('\n');
  const notes = [...remarks(report), ...report.warnings];
  return paragraphs([
    `## ${headline(report)}`,
    markdownTable(...tableOf(report)),
    list(totals(report)),
    notes.length > 0 ? `### Notes\n\n${list(notes)}` : '',
  ]);
}

function paragraphs(texts: string[]): string {
  return `${texts.filter(Boolean).join('\n\n')}\n`;
}

export function headline({ cluster, until, settings, strategy, all, shown }: Report): string {
  const count = `${shown.length < all.length ? `${shown.length} of ` : ''}${countOf(all.length, 'workload')}`;
  const { window } = PROFILES[settings.profile];
  const longest = maxBy(all, ({ recommendation }) => parseDuration(recommendation.dataCoverage.covered ?? '') ?? 0);
  const [read, wanted] = [inWords(longest?.recommendation.dataCoverage.covered ?? ''), inWords(formatDuration(window))];
  const history = read === wanted ? read : `${read} of history (it reads up to ${wanted})`;
  const rule = `${settings.profile} profile${strategy === DEFAULT_STRATEGY ? '' : `, ${strategy} strategy`}`;
  return `Cluster ${cluster}: ${count}, ${rule}, ${history} until ${formatTime(Math.floor(until))}`;
}

export function tableOf({ shown }: Report): [Column[], string[][]] {
  const rows = shown.flatMap((workload) => workload.containers.map((container) => ({ workload, container })));
  const columns = COLUMNS.filter(({ optional, cell }) => !optional || rows.some(cell));
  return [columns, rows.map((row) => columns.map(({ cell }) => cell(row)))];
}

function movedLimit({ current, recommended }: ContainerRecommendation, resource: ResourceName): string {
  const [from, to] = [current.limits?.[resource], recommended.limits?.[resource]];
  return from === to ? '' : change(from, to, resource);
}

function increaseOf(container: ContainerRecommendation): string {
  const { increases } = apart([container]);
  return increases > 0 ? dollars(increases) : '';
}

export function apart(items: readonly { monthlySavingsUSD?: Savings }[]): { savings: number; increases: number } {
  const { savings, increases } = splitSavings(items.flatMap(({ monthlySavingsUSD }) => monthlySavingsUSD ?? []));
  return { savings: savings.total, increases: increases.total };
}

function dataNotes({ explanation }: ContainerRecommendation): string[] {
  const notes = ResourceName.flatMap((resource) => explanation?.[resource]?.notes ?? []);
  return ['no data', 'too little data'].filter((phrase) => notes.some((note) => note.endsWith(phrase)));
}

/** In cores or GiB. */
export function totalOf({ all }: Report, resource: ResourceName, field: 'requested' | 'recommended' | 'used'): number {
  return round(sumOf(all, ({ totals }) => totals[resource][field]) / (resource === 'memory' ? GIB : 1), 2);
}

export function pricesOf({ all }: Report): string {
  const pricing = all[0]?.recommendation.pricing;
  return `Prices: $${pricing?.cpuCoreHourUSD ?? 0} a core-hour, $${pricing?.memoryGiBHourUSD ?? 0} a GiB-hour`;
}

function totals(report: Report): string[] {
  const line = (resource: ResourceName, unit: string): string =>
    `${totalOf(report, resource, 'requested')} ${unit} requested, ${totalOf(report, resource, 'recommended')} recommended, ${totalOf(report, resource, 'used')} used`;
  const { savings, increases } = apart(report.all.map(({ recommendation }) => recommendation));
  return [
    `Total savings: ${dollars(savings)} a month`,
    ...(increases > 0 ? [`Needed increases: ${dollars(increases)} a month`] : []),
    `CPU: ${line('cpu', 'cores')}`,
    `Memory: ${line('memory', 'GiB')}`,
    pricesOf(report),
  ];
}

export function remarks({ shown }: Report): string[] {
  const flags = unique(shown.flatMap(({ riskFlags }) => riskFlags)).sort();
  return [
    ...flags.map((flag) => `${flag}: ${MEANINGS[flag]}`),
    ...heldBackRemarks(shown),
    ...shown.flatMap(autoscalerRemark),
    ...shown.flatMap(gpuRemark),
    ...shown.flatMap(nodeGroupRemarks),
    ...startupRemark(shown),
  ];
}

/** One line for each reason. The autoscalers have lines of their own. */
function heldBackRemarks(shown: WorkloadRecommendation[]): string[] {
  const held = shown.flatMap(({ workload, containers }) =>
    containers.flatMap(({ heldBack = [] }) =>
      heldBack.map((one) => ({ ...one, id: `${workload.namespace}/${workload.name}` })),
    ),
  );
  return [
    ...groupBy(
      held.filter(({ reason }) => reason !== 'HPACoupled'),
      ({ reason }) => reason,
    ),
  ].flatMap(([reason, [first, ...others]]) => {
    const more = unique(others.map(({ id }) => id)).filter((id) => id !== first?.id);
    const likewise = more.length > 0 ? ` Likewise ${listSome(more)}.` : '';
    return first ? `Held back (${reason}) in ${first.id}: ${first.message}${likewise}` : [];
  });
}

/** One line for all, since many services are like that. */
function startupRemark(shown: WorkloadRecommendation[]): string[] {
  const [first, ...others] = shown.flatMap(({ workload, containers }) =>
    containers.flatMap(({ name, startup }) =>
      startup ? { id: `${workload.namespace}/${workload.name} (${name})`, startup } : [],
    ),
  );
  const likewise = others.length > 0 ? ` Likewise ${listSome(others.map(({ id }) => id))}.` : '';
  return first ? [`CPU at start-up in ${first.id}: ${describeStartup(first.startup)}${likewise}`] : [];
}

function nodeGroupRemarks({ workload, nodeGroups }: WorkloadRecommendation): string[] {
  const lines = nodeGroups ? [NODE_GROUPS_EXPLAINED, ...nodeGroups.map(describeNodeGroup)] : [];
  return lines.map((line) => `Node groups of ${workload.namespace}/${workload.name}: ${line}`);
}

function autoscalerRemark({ workload, hpa, containers }: WorkloadRecommendation): string[] {
  if (!hpa || hpa.recommendedTarget === hpa.currentTarget) return [];
  const held = containers.flatMap(({ heldBack = [] }) => heldBack).find(({ reason }) => reason === 'HPACoupled');
  const advice =
    hpa.recommendedTarget === undefined
      ? held?.message
      : `with the new ${hpa.metric} request, change its target from ${hpa.currentTarget}% to ${hpa.recommendedTarget}%`;
  return advice ? [`HPA of ${workload.namespace}/${workload.name}: ${advice}`] : [];
}

function gpuRemark({ workload, gpu }: WorkloadRecommendation): string[] {
  if (!gpu || gpu.status === 'ok') return [];
  const cost = gpu.priced ? `, ${dollars(gpu.monthlyCostUSD)} a month` : '';
  const advice = gpu.suggestions.map(({ message }) => ` ${message}`).join('');
  return [`${countOf(gpu.gpus, 'GPU')} of ${workload.namespace}/${workload.name}: ${gpu.status}${cost}.${advice}`];
}
