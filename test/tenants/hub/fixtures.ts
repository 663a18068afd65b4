import { createHash } from 'node:crypto';
import { asNewUser, ok } from '../../support/api.ts';
import { once } from '../../support/cleanup.ts';
import { ENGINES, startTestHub } from '../../support/hub.ts';

export const reason = 'test';
export const QUOTA = { cpu: '4', memory: '8Gi', storage: '20Gi' };
export const inSeconds = (seconds) => new Date(Date.now() + seconds * 1000).toISOString();
export const base64 = (text) => Buffer.from(text).toString('base64');

export function kubeconfigText(token = 'a-secret-token', user = '') {
  return `apiVersion: v1
kind: Config
clusters:
- name: kubernetes
  cluster: { server: "https://localhost:8443", certificate-authority-data: ${base64('authority')} }
users:
- name: admin
  user:
    token: ${token}
    ${user}
contexts:
- name: default
  context: { cluster: kubernetes, user: admin }
current-context: default
`;
}

const hubs = Object.fromEntries(
  Object.entries(ENGINES).map(([engine, newStorage]) => [
    engine,
    once(async () => {
      const storage = await newStorage();
      const options = { notifications: { allowHttp: true, pollEvery: 0.5 } };
      return { ...(await startTestHub(storage, { options })), storage };
    }),
  ]),
);

/** Inside a `describe`: the engine's one hub for the whole folder. Each test makes clusters and teams of its own. */
export function useSharedHub(engine) {
  const hub = {};
  before(async () => Object.assign(hub, await hubs[engine]()));
  return hub;
}

let count = 0;
export const unique = (prefix) => `${prefix}-${++count}`;

export async function addTeam(hub, id = unique('team')) {
  await ok(hub.api.createTeam({ body: { id, reason } }));
  const member = (role, fields) =>
    asNewUser(hub, { username: unique('user'), scope: 'teams', teamRoles: [{ team: id, role }], ...fields });
  const setBudget = (limits) => ok(hub.api.setTenantBudget({ path: { teamId: id }, body: { limits } }));
  return { id, member, setBudget };
}

/** A cluster whose agent is played: `sync` does at once whatever the hub asks, and reports `objects`. */
export async function addCluster(hub, cluster = unique('cluster')) {
  const created = await ok(hub.api.createCluster({ body: { name: cluster, environment: 'prod', reason } }));
  const token = created.agentToken.value;
  const agent = hub.as(token);
  const objects = new Map();
  const at = (name) => ({ path: { cluster, name } });

  const put = (name, fields) => {
    const status = { phase: 'Ready', namespace: `kubespaces-tenant-${name}` };
    const fresh = {
      name,
      uid: crypto.randomUUID(),
      fromHub: false,
      createdAt: inSeconds(0),
      kubeconfig: kubeconfigText(),
    };
    objects.set(name, { ...fresh, status, ...objects.get(name), ...fields });
  };
  const report = async (outcomes = []) => {
    const send = (wanted) => {
      const items = [...objects.values()].map(({ kubeconfig, ...item }) => ({
        ...item,
        kubeconfigDigest:
          item.status.phase === 'Ready' ? createHash('sha256').update(kubeconfig).digest('hex') : undefined,
        kubeconfig: wanted.includes(item.name) ? kubeconfig : undefined,
      }));
      return ok(agent.reportTenants({ ...at(), body: { items, outcomes } }));
    };
    const { kubeconfigsWanted } = await send([]);
    if (kubeconfigsWanted.length > 0) await send(kubeconfigsWanted);
  };
  const config = () => ok(agent.getTenantConfig(at()));
  const sync = async () => {
    const { items, tombstones, epoch } = await config();
    for (const { name, uid } of tombstones) if (objects.get(name)?.uid === uid) objects.delete(name);
    for (const { name, uid, spec } of items) {
      const status = { phase: spec.sleep ? 'Sleeping' : 'Ready', namespace: `kubespaces-tenant-${name}` };
      put(name, { uid, fromHub: true, epoch, spec, status });
    }
    await report([...items, ...tombstones].map(({ uid, version }) => ({ uid, version, state: 'Synced' })));
  };

  return {
    ...{ name: cluster, token, agent, objects, at, put, report, config, sync },
    create: (api, name, spec = { resources: QUOTA }) =>
      api.createTenant({ ...at(), body: { metadata: { name }, spec } }),
    update: (api, name, spec) => api.updateTenant({ ...at(name), body: { spec } }),
    get: (name) => ok(hub.api.getTenant(at(name))),
    names: async (api = hub.api) => (await ok(api.listTenants(at()))).items.map(({ metadata }) => metadata.name),
    audit: async (action) => (await ok(hub.api.queryConfigAudit({ query: { cluster, action, order: 'asc' } }))).items,
  };
}
