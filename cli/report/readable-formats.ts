// The formats for people. Both show the same content.
import { sumOf, unique } from '../../domain/collections.ts';
import { percent, requestChange } from '../../domain/explaining/amounts.ts';
import { GIB } from '../../domain/quantity.ts';
import { DEFAULT_STRATEGY, PROFILES } from '../../domain/rightsizing/profiles.ts';
import { cents } from '../../domain/rightsizing/savings.ts';
import { round } from '../../domain/rounding.ts';
import { countOf } from '../../domain/text.ts';
import { DAY, formatTime } from '../../domain/time.ts';
import {
  ResourceName,
  type ContainerRecommendation,
  type RiskFlag,
  type WorkloadRecommendation,
} from '../../generated/models.ts';
import { markdownTable, markdownText, plainTable, type Column } from '../table.ts';
import { dollars, printable } from '../terminal.ts';
import { flagsOf, type Report } from './report.ts';

const COLUMNS: Column[] = [
  { title: 'Workload' },
  { title: 'Kind' },
  { title: 'Container' },
  { title: 'CPU request' },
  { title: 'Memory request' },
  { title: 'Savings/mo', align: 'right' },
  { title: 'Confidence', align: 'right' },
  { title: 'Risks' },
];

const MEANINGS: Record<RiskFlag, string> = {
  throttled: 'CPU was throttled this week, so it is raised',
  'oom-killed': 'killed for lack of memory this week, so memory is raised',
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
  return paragraphs([
    headline(report),
    plainTable(COLUMNS, rowsOf(report)),
    lines(totals(report)),
    lines(remarks(report)),
  ]);
}

export function toMarkdown(report: Report): string {
  const list = (texts: string[]): string => texts.map((text) => `- ${markdownText(text)}`).join('\n');
  const notes = [...remarks(report), ...report.warnings];
  return paragraphs([
    `## ${headline(report)}`,
    markdownTable(COLUMNS, rowsOf(report)),
    list(totals(report)),
    notes.length > 0 ? `### Notes\n\n${list(notes)}` : '',
  ]);
}

function paragraphs(texts: string[]): string {
  return `${texts.filter(Boolean).join('\n\n')}\n`;
}

function headline({ cluster, until, settings, strategy, all, shown }: Report): string {
  const count = `${shown.length < all.length ? `${shown.length} of ` : ''}${countOf(all.length, 'workload')}`;
  const days = PROFILES[settings.profile].window / DAY;
  const rule = `${settings.profile} profile${strategy === DEFAULT_STRATEGY ? '' : `, ${strategy} strategy`}`;
  return `Cluster ${cluster}: ${count}, ${rule}, ${days} days until ${formatTime(Math.floor(until))}`;
}

function rowsOf({ shown }: Report): string[][] {
  return shown.flatMap((workload) =>
    workload.containers.map((container) => [
      `${workload.workload.namespace}/${workload.workload.name}`,
      workload.workload.kind,
      container.name,
      requestChange(container, 'cpu'),
      requestChange(container, 'memory'),
      dollars(container.monthlySavingsUSD?.total ?? 0),
      percent(workload.confidence),
      [...flagsOf(workload, container), ...dataNotes(container)].join(', '),
    ]),
  );
}

function dataNotes({ explanation }: ContainerRecommendation): string[] {
  const notes = ResourceName.flatMap((resource) => explanation?.[resource]?.notes ?? []);
  return ['no data', 'too little data'].filter((phrase) => notes.some((note) => note.endsWith(phrase)));
}

function totals({ all, settings }: Report): string[] {
  const sum = (resource: ResourceName, field: 'requested' | 'recommended' | 'used'): number =>
    round(sumOf(all, ({ totals }) => totals[resource][field]) / (resource === 'memory' ? GIB : 1), 2);
  const line = (resource: ResourceName, unit: string): string =>
    `${sum(resource, 'requested')} ${unit} requested, ${sum(resource, 'recommended')} recommended, ${sum(resource, 'used')} used`;
  const savings = all.map(({ recommendation }) => recommendation.monthlySavingsUSD.total);
  const net = cents(sumOf(savings, (amount) => amount));
  const increases = cents(sumOf(savings, (amount) => Math.max(0, -amount)));
  const pricing = all[0]?.recommendation.pricing;
  return [
    `Total savings: ${dollars(net)} a month${increases > 0 ? `, after ${dollars(increases)} for workloads that need more` : ''}`,
    `CPU: ${line('cpu', 'cores')}`,
    `Memory: ${line('memory', 'GiB')}${settings.memoryLimitEqualsRequest ? '; limits are to equal requests' : ''}`,
    `Prices: $${pricing?.cpuCoreHourUSD ?? 0} a core-hour, $${pricing?.memoryGiBHourUSD ?? 0} a GiB-hour`,
  ];
}

function remarks({ shown }: Report): string[] {
  const flags = unique(shown.flatMap(({ riskFlags }) => riskFlags)).sort();
  return [
    ...flags.map((flag) => `${flag}: ${MEANINGS[flag]}`),
    ...shown.flatMap(autoscalerRemark),
    ...shown.flatMap(gpuRemark),
  ];
}

function autoscalerRemark({ workload, hpa }: WorkloadRecommendation): string[] {
  if (!hpa) return [];
  const advice =
    hpa.recommendedTarget === undefined
      ? `leave the ${hpa.metric} request as it is (${hpa.skipReason ?? ''})`
      : `with the new ${hpa.metric} request, change its target from ${hpa.currentTarget}% to ${hpa.recommendedTarget}%`;
  return [`HPA of ${workload.namespace}/${workload.name}: ${advice}`];
}

function gpuRemark({ workload, gpu }: WorkloadRecommendation): string[] {
  if (!gpu || gpu.status === 'ok') return [];
  const cost = gpu.priced ? `, ${dollars(gpu.monthlyCostUSD)} a month` : '';
  const advice = gpu.suggestions.map(({ message }) => ` ${message}`).join('');
  return [`${countOf(gpu.gpus, 'GPU')} of ${workload.namespace}/${workload.name}: ${gpu.status}${cost}.${advice}`];
}
