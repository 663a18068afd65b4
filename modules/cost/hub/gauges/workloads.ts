// The series that name a workload.
import {
  listActionCounts,
  listShownIds,
  readShownWorkloads,
  type ShownWorkload,
} from '../../../../db/cost/savings/gauges.ts';
import { adviceIn } from '../../../../db/rightsizing/workloads.ts';
import { ResourceName, type WorkloadRecommendation } from '../../../../generated/models.ts';
import { EVERYTHING } from '../../../../platform/domain/caller.ts';
import { inBatches } from '../../../../platform/domain/collections.ts';
import { AMOUNT_PER_UNIT, parseQuantity } from '../../../../platform/domain/quantity.ts';
import { parseTime } from '../../../../platform/domain/time.ts';
import { byResource, type Family, type Labels, type Sample } from '../../../../platform/hub/metrics/families.ts';
import type { CostHub } from '../context.ts';

export const DEFAULT_METRICS_WORKLOADS = 2000;
const WORKLOADS_PER_QUERY = 250;

interface Definition extends Omit<Family, 'samples'> {
  samplesOf: (workload: ShownWorkload) => Sample[];
}

const DEFINITIONS: Definition[] = [
  advised('cpu_cores', 'Current and recommended CPU requests and limits.', (advice) => amounts(advice, 'cpu')),
  advised('memory_bytes', 'Current and recommended memory requests and limits.', (advice) => amounts(advice, 'memory')),
  advised('monthly_savings_usd', 'What applying it would save in a month.', (advice) =>
    byResource(advice.monthlySavingsUSD),
  ),
  advised('confidence', 'From 0 to 1.', (advice) => plain(advice.confidence)),
  advised('data_coverage_ratio', 'The share of the window that has samples.', (advice) =>
    plain(advice.dataCoverage.ratio),
  ),
  advised('risk_flag', '1 for each flag that is raised.', (advice) =>
    advice.riskFlags.map((flag) => ({ labels: { flag }, value: 1 })),
  ),
  advised('generated_timestamp_seconds', 'When it was made.', (advice) => plain(parseTime(advice.generatedAt))),
  advised('average_replicas', 'The mean number of pods in the window.', (advice) => plain(advice.averageReplicas)),
  {
    name: 'kerf_workload_mode',
    help: '1 for the mode that each resource is in.',
    samplesOf: (workload) =>
      ResourceName.map((resource) => ({ labels: { resource, mode: workload[`${resource}_mode`] }, value: 1 })),
  },
  {
    name: 'kerf_workload_phase',
    help: '1 for the phase that the workload is in.',
    samplesOf: ({ phase }) => [{ labels: { phase }, value: 1 }],
  },
  {
    name: 'kerf_hub_realized_savings_usd',
    help: 'What applied changes have saved so far. It falls while requests are raised.',
    samplesOf: ({ realizedCpuUSD: cpu, realizedMemoryUSD: memory }) =>
      cpu === null || memory === null ? [] : byResource({ cpu, memory }),
  },
];

export function mostWorkloadsShown({ options }: CostHub): number {
  return options.metricsWorkloads ?? DEFAULT_METRICS_WORKLOADS;
}

export async function workloadFamilies(hub: CostHub): Promise<Family[]> {
  const { db } = hub;
  const limit = mostWorkloadsShown(hub);
  if (limit === 0) return [];
  const families = DEFINITIONS.map((definition) => ({ ...definition, samples: Array<Sample>() }));
  const actions: Family = { name: 'kerf_actions_total', help: "The agent's events for a workload.", samples: [] };

  for (const ids of inBatches(await listShownIds(db, EVERYTHING, limit), WORKLOADS_PER_QUERY)) {
    const names = new Map<string, Labels>();
    for (const workload of await readShownWorkloads(db, EVERYTHING, ids)) {
      const { id, cluster, namespace, kind, name } = workload;
      const own = { cluster, namespace, workload_kind: kind, workload: name };
      names.set(id, own);
      for (const { samples, samplesOf } of families) {
        samples.push(...samplesOf(workload).map(({ labels, value }) => ({ labels: { ...own, ...labels }, value })));
      }
    }
    for (const { workloadId, count, ...labels } of await listActionCounts(db, EVERYTHING, [...names.keys()])) {
      actions.samples.push({ labels: { ...names.get(workloadId), ...labels }, value: count });
    }
  }
  return [...families, actions];
}

function advised(name: string, help: string, samplesOf: (advice: WorkloadRecommendation) => Sample[]): Definition {
  return {
    name: `kerf_recommendation_${name}`,
    help: `Of the latest recommendation. ${help}`,
    samplesOf: (workload) => {
      const advice = adviceIn(workload);
      return advice ? samplesOf(advice) : [];
    },
  };
}

function plain(value: number | undefined): Sample[] {
  return value === undefined ? [] : [{ labels: {}, value }];
}

function amounts({ containers }: WorkloadRecommendation, resource: ResourceName): Sample[] {
  return containers.flatMap((container) =>
    (['current', 'recommended'] as const).flatMap((source) =>
      (['request', 'limit'] as const).flatMap((type) => {
        const amount = parseQuantity(container[source][`${type}s`]?.[resource] ?? '', resource);
        const labels = { container: container.name, type, source };
        return amount === undefined ? [] : [{ labels, value: amount / AMOUNT_PER_UNIT[resource] }];
      }),
    ),
  );
}
