import { computeRealized } from '../../../modules/cost/hub/savings/compute.ts';
import { eventOf, reason } from '../../rightsizing/hub/fixtures.ts';
import { ok } from '../../support/api.ts';
import { HOUR } from '../../support/exporters.ts';

export const at = (time) => new Date(time * 1000).toISOString().replace('.000Z', 'Z');
export const thisHour = () => Math.floor(Date.now() / 1000 / HOUR) * HOUR;

/** `from` and `to` are the requests of the container `app`. */
export function applied(name, time, from, to) {
  const containers = [{ name: 'app', from: { requests: from }, to: { requests: to } }];
  const resources = Object.keys(to);
  return eventOf(name, {
    type: 'applied',
    reason: 'RecommendationApplied',
    time: at(time),
    resources,
    containers,
  });
}

export function rolledBack(name, time, from, to) {
  return { ...applied(name, time, from, to), type: 'rolled_back', reason: 'Restarts' };
}

export function released(name, time, resources) {
  return eventOf(name, { type: 'released', reason: 'ModeChanged', time: at(time), resources });
}

/** One core less for 720 hours from `start`, among events that must come to nothing. */
export function workedExample(name, start) {
  const hour = (n) => start + n * HOUR;
  return [
    applied(name, hour(0), { cpu: '2' }, { cpu: '1500m' }),
    applied(name, hour(0), { cpu: '1500m' }, { cpu: '1' }),
    { ...rolledBack(name, hour(100), { cpu: '500m' }, { cpu: '1' }), details: { completed: 'false' } },
    eventOf(name, { time: at(hour(150)) }),
    applied(name, hour(200), {}, { memory: '1Gi' }),
    released(name, hour(300), ['memory']),
    // A quarter of a core saved for an hour, and a whole one spent for a quarter of an hour.
    applied(name, hour(400.5), { cpu: '1' }, { cpu: '750m' }),
    rolledBack(name, hour(401.5), { cpu: '750m' }, { cpu: '1' }),
    applied(name, hour(500), { cpu: '1' }, { cpu: '2' }),
    rolledBack(name, hour(500.25), { cpu: '2' }, { cpu: '1' }),
    released(name, hour(720)),
  ];
}

let clusters = 0;

/** Registers a cluster and waits for its first run. */
export async function addCluster(hub, metrics) {
  const name = `site-${++clusters}`;
  const { agentToken } = await ok(hub.api.createCluster({ body: { name, environment: 'prod', metrics, reason } }));
  await hub.settled();
  const [agent, path] = [hub.as(agentToken.value), { cluster: name }];
  return {
    name,
    path,
    agent,
    idOf: (workload) => `${name}/shop/Deployment/${workload}`,
    send: (items) => ok(agent.reportEvents({ path, body: { items } })),
    report: (batch) => ok(agent.reportWorkloadStatus({ path, body: { items: [], ...batch } })),
    realized: (query) => ok(hub.api.getRealizedSavings({ query: { cluster: name, ...query } })),
  };
}

/** Does the job's work now. The hub's own job may be at it too, as on two replicas during a takeover. */
export function compute(hub) {
  return computeRealized(hub.modules.cost, new AbortController().signal);
}
