// Works out what a workload declares today from the series of its pods. Only the newest pods and the newest series of
// each speak, so a container or a limit that was removed stays removed.
import { getOrCreate, groupBy, unique } from '../../domain/collections.ts';
import { AMOUNT_PER_UNIT } from '../../domain/quantity.ts';
import type { Container } from '../../domain/rightsizing/workload.ts';
import { roundUp } from '../../domain/rounding.ts';
import { claimKey, podKey, type Claim } from './owners.ts';
import { METRICS } from './promql.ts';
import { subject } from './selection.ts';
import { named, newest, type Sighting } from './sightings.ts';

const INFO = [METRICS.containerInfo, METRICS.initContainerInfo];
const REQUESTS: string[] = [METRICS.requests, METRICS.initRequests];
const INIT: string[] = [METRICS.initContainerInfo, METRICS.initRequests, METRICS.initLimits];
export const TEMPLATE_METRICS = [...INFO, ...REQUESTS, METRICS.limits, METRICS.initLimits];

export interface Pod {
  key: string;
  /** From kube-state-metrics. */
  declared: Sighting[];
  /** From cAdvisor. */
  running: Sighting[];
}

export class Pods {
  readonly #series: Map<string, Sighting[]>;

  constructor(sightings: readonly Sighting[]) {
    this.#series = groupBy(named(sightings, ...TEMPLATE_METRICS, METRICS.memory), ({ labels }) => podKey(labels));
  }

  /** The pods that exist now or, for a workload without any, the last ones that did. */
  latest(claims: readonly Claim[]): Pod[] {
    const pods = unique(newest(claims).map(claimKey))
      .sort()
      .map((key) => {
        const series = this.#series.get(key) ?? [];
        const running = newest(named(series, METRICS.memory));
        return { key, declared: newest(named(series, ...TEMPLATE_METRICS)), running, last: running[0]?.last ?? 0 };
      });
    // Finished and evicted pods linger in kube-state-metrics, with the template of their day.
    return newest(pods);
  }
}

/** Where pods differ, as in the middle of a rollout, the larger value counts. */
export function containersOf(pods: readonly Pod[]): Container[] {
  const containers = new Map<string, Container>();
  for (const { declared, running } of pods) {
    // Without the info series, a container that has neither requests nor limits shows only in cAdvisor.
    for (const { labels, value } of named(declared, ...INFO).length > 0 ? declared : [...declared, ...running]) {
      const name = subject(labels, 'container');
      const container = getOrCreate(containers, name, (): Container => ({ name, requests: {}, limits: {} }));
      const { __name__: metric = '', resource } = labels;
      if (INIT.includes(metric)) container.init = true;
      container.image ??= labels.image_spec ?? labels.image;
      if ((resource !== 'cpu' && resource !== 'memory') || value === 0) continue;
      const amounts = REQUESTS.includes(metric) ? container.requests : container.limits;
      amounts[resource] = Math.max(amounts[resource] ?? 0, roundUp(value * AMOUNT_PER_UNIT[resource], 1));
    }
  }
  return [...containers.values()];
}
