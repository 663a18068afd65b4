// Describes a workload together with its usage, and runs the recommender on it.
//
// A series is a number (one pod, steady over the whole grid), an array (one pod, the last steps of the grid, with null
// for a gap) or `pods(...)` of those. CPU is in millicores and memory in bytes throughout.
import { DEFAULT_SETTINGS, gridsFor, profilesWith } from '../../../modules/rightsizing/domain/sizing/profiles.ts';
import { recommend } from '../../../modules/rightsizing/domain/sizing/recommend.ts';
import { DEFAULT_RATES } from '../../../modules/rightsizing/domain/sizing/savings.ts';
import { Usage } from '../../../modules/rightsizing/domain/sizing/usage-source.ts';

export const Mi = 2 ** 20;
export const Gi = 2 ** 30;
export const NOW = Date.parse('2026-03-15T00:00:00Z') / 1000;
export const ID = '019cee00-0000-7000-8000-000000000000';

/** Signals to spread into a container's usage. */
export const THROTTLED = { throttling: 0.5 };
export const OOM_KILLED = { oomKills: [1] };

export const pods = (...series) => ({ pods: series });
export const repeat = (value, steps) => Array(steps).fill(value);

/** As the API sends it: without the fields that are undefined. */
export const asJson = (value) => JSON.parse(JSON.stringify(value));

/** Unless told otherwise it asks for 1 core and 1Gi, has no limits, and uses 200m and 400Mi all the time. */
export function container({ usage, ...declared } = {}) {
  return {
    name: 'app',
    requests: { cpu: 1000, memory: Gi },
    limits: {},
    ...declared,
    usage: { cpu: 200, memory: 400 * Mi, oomLimit: killedAt(declared, usage), ...usage },
  };
}

/** A kill is at today's limit unless `oomLimit` says otherwise. */
function killedAt({ limits }, { oomKills } = {}) {
  return limits?.memory && Array.isArray(oomKills)
    ? oomKills.map((kills) => (kills ? limits.memory : null))
    : undefined;
}

export function advise({
  containers = [{}],
  usage: signals = {},
  starts,
  settings,
  rates,
  strategy = 'percentile',
  now = NOW,
  ...declared
} = {}) {
  const built = containers.map(container);
  const workload = { namespace: 'shop', kind: 'Deployment', name: 'api', ...declared, containers: built };
  const options = { id: ID, now, settings: { ...DEFAULT_SETTINGS, ...settings }, rates: rates ?? DEFAULT_RATES };
  if (strategy) options.profiles = profilesWith(options.settings.profile, strategy);
  const grids = gridsFor(options.settings.profile, now);
  const usage = new Usage();
  for (const { name, usage: own } of built) {
    for (const [signal, series] of given(own)) {
      fill(usage.containerSeries(workload, name, signal, grids[signal]), series, signal.startsWith('cpu') ? 1000 : 1);
    }
  }
  for (const [signal, series] of given(signals)) fill(usage.workloadSeries(workload, signal, grids[signal]), series, 1);
  usage.of(workload).starts = starts && new Map([['app', starts]]);
  return recommend(workload, usage.of(workload), options);
}

export function recommendation(workload) {
  return asJson(advise(workload).recommendation);
}

/** The recommendation for the only container of a workload. */
export function sized(only, workload) {
  return recommendation({ ...workload, containers: [only] }).containers[0];
}

function given(signals) {
  return Object.entries(signals).filter(([, series]) => series !== undefined);
}

function fill(target, series, perUnit) {
  const { length } = target.grid;
  for (const pod of series.pods ?? [series]) {
    const values = Array.isArray(pod) ? pod : repeat(pod, length);
    values.forEach((value, index) => {
      if (value !== null) target.add(length - values.length + index, value / perUnit);
    });
  }
}
