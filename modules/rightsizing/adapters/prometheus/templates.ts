// Works out what a workload declares today from the series of its pods. Only the newest pods and the newest series of
// each speak, so a container or a limit that was removed stays removed.
import {
  lastSeen,
  named,
  newest,
  type ObservedSeries,
} from '../../../../platform/adapters/prometheus/observed-series.ts';
import { METRICS } from '../../../../platform/adapters/prometheus/promql.ts';
import type { Labels } from '../../../../platform/adapters/prometheus/replies.ts';
import { podKey, subject } from '../../../../platform/adapters/prometheus/selection.ts';
import { getOrCreate, groupBy, unique } from '../../../../platform/domain/collections.ts';
import { AMOUNT_PER_UNIT } from '../../../../platform/domain/quantity.ts';
import { roundUp } from '../../../../platform/domain/rounding.ts';
import { HOUR } from '../../../../platform/domain/time.ts';
import type { Container } from '../../../../platform/domain/workload.ts';
import { ownershipKey, type Ownership } from './owners.ts';

const INFO = [METRICS.containerInfo, METRICS.initContainerInfo];
const REQUESTS: string[] = [METRICS.requests, METRICS.initRequests];
const INIT: string[] = [METRICS.initContainerInfo, METRICS.initRequests, METRICS.initLimits];
export const TEMPLATE_METRICS = [...INFO, ...REQUESTS, METRICS.limits, METRICS.initLimits];

export interface Pod {
  key: string;
  /** From kube-state-metrics. */
  declared: ObservedSeries[];
  /** From cAdvisor. */
  running: ObservedSeries[];
}

export class Pods {
  readonly #series: Map<string, ObservedSeries[]>;

  constructor(observed: readonly ObservedSeries[]) {
    this.#series = groupBy(named(observed, ...TEMPLATE_METRICS, METRICS.memory), ({ labels }) => podKey(labels));
  }

  /** When cAdvisor last saw any of them. */
  lastRunning(ownerships: readonly Ownership[]): number {
    return lastSeen(
      ownerships.flatMap((ownership) => named(this.#series.get(ownershipKey(ownership)) ?? [], METRICS.memory)),
    );
  }

  /** The pods that exist now or, for a workload without any, the last ones that did. */
  latest(ownerships: readonly Ownership[]): Pod[] {
    const byPod = groupBy(ownerships, ownershipKey);
    const pods = unique(newest(ownerships).map(ownershipKey))
      .sort()
      .map((key) => {
        const series = this.#series.get(key) ?? [];
        const running = newest(named(series, METRICS.memory));
        // A pod that cAdvisor never saw was still created at some time in the hour before it was first listed.
        const created = Math.min(...(byPod.get(key) ?? []).map(({ first }) => first)) - HOUR;
        const last = Math.max(lastSeen(running), created);
        return { key, declared: newest(named(series, ...TEMPLATE_METRICS)), running, last };
      });
    // Finished and evicted pods linger in kube-state-metrics, with the template of their day.
    return newest(pods);
  }
}

/** Where pods differ, as in the middle of a rollout, the larger value counts. */
export function containersOf(pods: readonly Pod[], hasRestartPolicies: boolean): Container[] {
  const containers = new Map<string, Container>();
  for (const { declared, running } of pods) {
    // Without the info series, a container that has neither requests nor limits shows only in cAdvisor.
    for (const series of named(declared, ...INFO).length > 0 ? declared : [...declared, ...running]) {
      const { labels } = series;
      const name = subject(labels, 'container');
      const container = getOrCreate(containers, name, (): Container => ({ name, requests: {}, limits: {} }));
      const { __name__: metric = '' } = labels;
      if (INIT.includes(metric)) container.init = true;
      if (metric === METRICS.initContainerInfo) {
        container.sidecar ||= isSidecar(labels, running, hasRestartPolicies) ?? container.sidecar;
      }
      container.image ??= labels.image_spec ?? labels.image;
      noteAmount(container, series);
    }
  }
  return [...containers.values()];
}

/**
 * A store drops the empty `restart_policy` of an ordinary init container. So its absence says something only if the
 * exporter is known to have that label, and not even then if the container runs beside the others.
 */
function isSidecar(info: Labels, running: readonly ObservedSeries[], hasRestartPolicies: boolean): boolean | undefined {
  if (info.restart_policy) return info.restart_policy === 'Always';
  const names = unique(running.map(({ labels }) => subject(labels, 'container')));
  const runsBesideOthers = names.length > 1 && names.includes(subject(info, 'container'));
  return hasRestartPolicies && !runsBesideOthers ? false : undefined;
}

/** Where a container has a request or a limit of 0, it has none. */
function noteAmount(
  container: Container,
  { labels: { __name__: metric = '', resource }, value }: ObservedSeries,
): void {
  if ((resource !== 'cpu' && resource !== 'memory') || value === 0) return;
  const amounts = REQUESTS.includes(metric) ? container.requests : container.limits;
  amounts[resource] = Math.max(amounts[resource] ?? 0, roundUp(value * AMOUNT_PER_UNIT[resource], 1));
}
