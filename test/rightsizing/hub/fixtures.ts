import { CHECKS } from '../../../modules/fleet/domain/readiness/catalog.ts';
import { sampleFleet } from '../../../modules/rightsizing/adapters/sample/fleet.ts';
import { SampleSource } from '../../../modules/rightsizing/adapters/sample/source.ts';
import { ok } from '../../support/api.ts';
import { useHub } from '../../support/hub.ts';

export const reason = 'test';
/** storefront, cart and catalog: Deployments in the namespace shop. */
export const SHOP = sampleFleet()[2].workloads.slice(0, 3);

export const sourceOf = (workloads) => new SampleSource({ name: 'test', workloads });
export const refOf = (name) => ({ namespace: 'shop', kind: 'Deployment', name });
export const ifMatch = (version) => ({ 'if-match': `"${version}"` });
export const inHours = (hours) => new Date(Date.now() + hours * 3600_000).toISOString();
export const statusesOf = async (calls) => (await Promise.all(calls)).map(({ status }) => status).sort();

/** From now on every run reads the same samples, even if it starts in a later step. */
export function freezeUsage(source) {
  const readUsage = source.readUsage.bind(source);
  let usage;
  source.readUsage = (request) => (usage ??= readUsage(request));
}

export function statusOf(name, fields) {
  return { workload: refOf(name), modes: { cpu: 'audit', memory: 'audit' }, phase: 'Pending', labels: {}, ...fields };
}

export function eventOf(name, fields) {
  const time = inHours(-1);
  return { id: crypto.randomUUID(), type: 'blocked', reason: 'Cooldown', time, workload: refOf(name), ...fields };
}

/** No token has this role, so its rules are tested on the services. */
export function operatorOf(teams = 'all') {
  return { actor: { type: 'user', name: 'sam' }, grants: ['viewer', 'operator'], scope: { clusters: 'all', teams } };
}

export function codeOf(call) {
  return call.then(
    () => 'accepted',
    (error) => error.code,
  );
}

/** Inside a `describe`: one hub, and for each test a `prod` cluster of its own in which SHOP has been sized. */
export function useCluster(newStorage) {
  const hub = useHub(newStorage);
  let count = 0;
  const cluster = {
    idOf: (name) => `${cluster.name}/shop/Deployment/${name}`,
    workload: (name) => ok(hub.api.getWorkload({ path: { id: cluster.idOf(name) } })),
    admin: () => ok(hub.api.getClusterAdmin({ path: cluster.path })),
    config: () => ok(cluster.agent.getClusterConfig({ path: cluster.path })),
    report: (items, batch) => cluster.agent.reportWorkloadStatus({ path: cluster.path, body: { items, ...batch } }),
    send: (items) => cluster.agent.reportEvents({ path: cluster.path, body: { items } }),
    changes: async (query) => (await ok(hub.api.queryConfigAudit({ query: { order: 'asc', ...query } }))).items,
    /** Opens the gate. There is no store here, so the hub's checks of one are written down as passed. */
    makeReady: async () => {
      const checks = CHECKS.map((check) => ({ ...check, status: 'pass', message: '', checkedAt: inHours(0) }));
      const passed = { hub_checks: JSON.stringify(checks), checks_due_at: inHours(1), check_request: -1 };
      await hub.db('readiness').where(cluster.path).update(passed);
      await cluster.config();
      await ok(cluster.report([], { checks }));
    },
    update: async (fields) => {
      const headers = ifMatch((await cluster.admin()).version);
      return ok(hub.api.updateCluster({ path: cluster.path, headers, body: { ...fields, reason } }));
    },
  };

  beforeEach(async () => {
    const name = `cluster-${++count}`;
    Object.assign(cluster, { name, path: { cluster: name }, source: sourceOf(SHOP), runs: 0 });
    hub.modules.rightsizing.openSource = () => {
      cluster.runs++;
      return cluster.source;
    };
    const { agentToken } = await ok(hub.api.createCluster({ body: { name, environment: 'prod', reason } }));
    cluster.agent = hub.as(agentToken.value);
    await hub.settled();
  });
  return { hub, cluster };
}
