import type { ResourceName, RiskFlag, StartupCPU } from '../../../../generated/models.ts';
import { compareText } from '../../../../platform/domain/collections.ts';
import { traitsOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import type { Size } from '../../../../platform/domain/kubernetes/sizes.ts';
import { indexAt, type PodSeries } from '../../../../platform/domain/series.ts';
import { describe, total, type Statistics } from '../../../../platform/domain/statistics.ts';
import { DAY } from '../../../../platform/domain/time.ts';
import type { Container, Workload } from '../../../../platform/domain/workload.ts';
import { daysOf, historyOf, peakOf, samplesOf, type History } from './history.ts';
import { startupOf, withoutStarts } from './startup.ts';
import { STEP } from './profiles.ts';
import { killedAt, throttledUnder, wasKilledLately } from './starvation.ts';
import type { ContainerUsage, WorkloadUsage } from './usage-source.ts';

const RESTARTING_FROM = 3;
const WELL_KNOWN_SIDECARS = new Set(['istio-proxy', 'linkerd-proxy', 'envoy', 'vault-agent', 'cloud-sql-proxy']);

/** What is known about one container before anything is decided. */
export interface Evidence {
  container: Container;
  usage: ContainerUsage;
  /** Of the workload's pods. */
  lifetime?: PodSeries;
  history: Record<ResourceName, History>;
  /** Of the history. */
  statistics: Partial<Record<ResourceName, Statistics>>;
  observedTime: Record<ResourceName, number>;
  /** A job that has been measured on several days, however briefly it runs. */
  hasRepeated: boolean;
  /** The values under which it was throttled or OOM-killed. */
  starvedAt: Partial<Record<ResourceName, Size>>;
  flags: RiskFlag[];
  startup?: StartupCPU;
}

/** The containers worth sizing, by name with init containers last. One that runs once is, only after an OOM kill. */
export function gatherEvidence(workload: Workload, usage: WorkloadUsage): Evidence[] {
  const all = workload.containers
    .toSorted((a, b) => Number(a.init ?? false) - Number(b.init ?? false) || compareText(a.name, b.name))
    .map((container) => ({
      ...examine(workload, asAdmitted(container), usage),
      startup: startupOf(usage.starts?.get(container.name) ?? [], container.isBoosted),
    }));

  // Older versions of kube-state-metrics do not say which init containers are native sidecars, but only those keep running.
  const cpuSamples = ({ statistics }: Evidence): number => statistics.cpu?.count ?? 0;
  const mostSamples = Math.max(1, ...all.filter(({ container }) => !container.init).map(cpuSamples));
  return all.flatMap((evidence): Evidence[] => {
    const { container, flags, starvedAt } = evidence;
    const isNative = container.init && (container.sidecar ?? cpuSamples(evidence) >= mostSamples / 2);
    if (container.init ? isNative : WELL_KNOWN_SIDECARS.has(container.name)) {
      return [{ ...evidence, flags: [...flags, 'sidecar'] }];
    }
    if (!container.init) return [evidence];
    if (!flags.includes('oom-killed')) return [];
    // It ends too soon for its samples to mean anything.
    const history = { cpu: new Float64Array(), memory: new Float64Array() };
    return [
      {
        ...evidence,
        usage: {},
        history,
        statistics: {},
        observedTime: { cpu: 0, memory: 0 },
        starvedAt: { memory: starvedAt.memory },
        flags: ['oom-killed'],
      },
    ];
  });
}

/** Kubernetes takes a missing request from the limit. A file of requests may not have done so. */
function asAdmitted(container: Container): Container {
  const { requests, limits } = container;
  return { ...container, requests: { cpu: requests.cpu ?? limits.cpu, memory: requests.memory ?? limits.memory } };
}

function examine({ kind }: Workload, container: Container, { containers, lifetime, starts }: WorkloadUsage): Evidence {
  const usage = containers.get(container.name) ?? {};
  const history = { cpu: historyOf(usage.cpu, 'cpu'), memory: historyOf(usage.memory, 'memory') };
  if (container.isBoosted) history.cpu = withoutStarts(history.cpu, starts?.get(container.name) ?? []);
  const statistics = { cpu: describe(samplesOf(history.cpu)), memory: describe(samplesOf(history.memory)) };
  const starvedAt = { cpu: throttledUnder(container, usage), memory: killedAt(usage) };
  const hasRepeated = traitsOf(kind).runsToCompletion && daysOf(history.memory).filter(peakOf).length > 1;

  const flags: RiskFlag[] = [];
  if (starvedAt.cpu) flags.push('throttled');
  if (wasKilledLately(usage)) flags.push('oom-killed');
  if (total(usage.restarts?.values('sum')) >= RESTARTING_FROM) flags.push('restarting');
  const seen = { usage, lifetime, history, statistics };
  const observedTime = { cpu: observedTimeOf(seen, 'cpu'), memory: observedTimeOf(seen, 'memory') };
  return { container, ...seen, observedTime, hasRepeated, starvedAt, flags };
}

/**
 * For how long the container's habits have been seen. On a day on which it ran, the time without a pod counts too: a
 * nightly job has shown a whole day in one run. The time in which a pod ran unmeasured does not.
 */
function observedTimeOf(
  { usage, lifetime, history, statistics }: Pick<Evidence, 'usage' | 'lifetime' | 'history' | 'statistics'>,
  resource: ResourceName,
): number {
  const [series, count] = [usage[resource], statistics[resource]?.count];
  const span = series?.span();
  if (!series || !span || !count) return 0;
  const days = daysOf(history[resource]).filter((day) => peakOf(day) !== undefined).length;
  let unmeasured = 0;
  for (let index = indexAt(series.grid, span.first); index <= indexAt(series.grid, span.last); index++) {
    // A pod's first and last moments often fall between two scrapes.
    if (series.podsAt(index) === 0 && (lifetime?.valueAt(index, 'max') ?? 0) >= 1) unmeasured++;
  }
  const seen = Math.min(span.last - span.first + STEP, days * DAY);
  return Math.max(count * STEP, (seen * count) / (count + unmeasured));
}
