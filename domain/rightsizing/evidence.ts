import type { ResourceName, RiskFlag } from '../../generated/models.ts';
import { compareText } from '../collections.ts';
import { historyOf, samplesOf, type History } from './history.ts';
import { findJvm, type Jvm } from './jvm-heap.ts';
import { describe, mean, total, type Statistics } from './statistics.ts';
import type { ContainerUsage, WorkloadUsage } from './usage-source.ts';
import type { Container, Workload } from './workload.ts';

const THROTTLED_ABOVE = 0.1;
const RESTARTING_FROM = 3;
const WELL_KNOWN_SIDECARS = new Set(['istio-proxy', 'linkerd-proxy', 'envoy', 'vault-agent', 'cloud-sql-proxy']);

/** What is known about one container before anything is decided. */
export interface Evidence {
  container: Container;
  usage: ContainerUsage;
  history: Record<ResourceName, History>;
  /** Of the history. */
  statistics: Partial<Record<ResourceName, Statistics>>;
  flags: RiskFlag[];
  jvm?: Jvm;
}

/** The containers worth sizing, by name with init containers last. */
export function gatherEvidence(workload: Workload, usage: WorkloadUsage): Evidence[] {
  const all = workload.containers
    .toSorted((a, b) => Number(a.init ?? false) - Number(b.init ?? false) || compareText(a.name, b.name))
    .map((container) => examine(container, usage.containers.get(container.name) ?? {}, findJvm(workload, container)));

  // Metrics do not say which init containers are native sidecars, but only those keep running.
  const cpuSamples = ({ statistics }: Evidence): number => statistics.cpu?.count ?? 0;
  const mostSamples = Math.max(1, ...all.filter(({ container }) => !container.init).map(cpuSamples));
  return all.filter((evidence) => !evidence.container.init || cpuSamples(evidence) >= mostSamples / 2);
}

function examine(container: Container, usage: ContainerUsage, jvm: Jvm | undefined): Evidence {
  const history = { cpu: historyOf(usage.cpu, 'cpu'), memory: historyOf(usage.memory, 'memory') };
  const statistics = { cpu: describe(samplesOf(history.cpu)), memory: describe(samplesOf(history.memory)) };

  const flags: RiskFlag[] = [];
  // The tolerance keeps a steady ratio of exactly 0.1 from passing the threshold on float noise.
  if ((mean(usage.throttling?.values('max')) ?? 0) > THROTTLED_ABOVE + 1e-9) flags.push('throttled');
  if (total(usage.oomKills?.values('sum')) > 0) flags.push('oom-killed');
  if (total(usage.restarts?.values('sum')) >= RESTARTING_FROM) flags.push('restarting');
  if (container.init || WELL_KNOWN_SIDECARS.has(container.name)) flags.push('sidecar');
  if (jvm?.maxHeap !== undefined) flags.push('jvm-fixed-heap');
  return { container, usage, history, statistics, flags, jvm };
}
