import { reason, SHOP, sourceOf } from '../../rightsizing/hub/fixtures.ts';
import { ok } from '../../support/api.ts';

/** `namespace/name`, for a Deployment. */
export function refOf(text) {
  const [namespace, name] = text.split('/');
  return { namespace, kind: 'Deployment', name };
}

export function workloadOf(text, index = 0) {
  return { ...SHOP[index % SHOP.length], ...refOf(text) };
}

const sources = new WeakMap();

/** Registers a cluster and sizes these workloads in it. */
export async function addCluster(hub, name, workloads, fields) {
  if (!sources.has(hub)) sources.set(hub, new Map());
  sources.get(hub).set(name, sourceOf(workloads.map((one, at) => (one.kind ? one : workloadOf(one, at)))));
  hub.modules.rightsizing.openSource = (cluster) => sources.get(hub).get(cluster.name) ?? sourceOf([]);
  const body = { name, environment: 'non-prod', reason, ...fields };
  const agent = hub.as((await ok(hub.api.createCluster({ body }))).agentToken.value);
  await hub.settled();

  const path = { cluster: name };
  const idOf = (text) => `${name}/${text.replace('/', '/Deployment/')}`;
  const status = { modes: { cpu: 'audit', memory: 'audit' }, phase: 'Pending' };
  return {
    name,
    agent,
    idOf,
    teamOf: async (text) => (await ok(hub.api.getWorkload({ path: { id: idOf(text) } }))).team,
    report: (text, fields, batch) => {
      const items = text ? [{ workload: refOf(text), ...status, ...fields }] : [];
      return ok(agent.reportWorkloadStatus({ path, body: { items, ...batch } }));
    },
    send: (text, fields) => {
      const time = new Date(Date.now() - 3600_000).toISOString();
      const event = { id: crypto.randomUUID(), type: 'blocked', reason: 'Cooldown', time, workload: refOf(text) };
      return ok(agent.reportEvents({ path, body: { items: [{ ...event, ...fields }] } }));
    },
  };
}

export const addTeam = (hub, id, fields) => ok(hub.api.createTeam({ body: { id, reason, ...fields } }));

export async function changeTeam(hub, operation, teamId, fields) {
  const { headers } = await hub.api.getTeam({ path: { teamId } });
  const request = { path: { teamId }, headers: { 'if-match': headers.get('etag') }, body: { reason, ...fields } };
  return ok(hub.api[operation](request));
}
