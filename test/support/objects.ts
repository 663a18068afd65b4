// One of each thing that a hub stores, made through the API. It goes with the sample fleet.
import { ok, PASSWORD } from './api.ts';

const reason = 'for a test';
const inLab = { namespace: 'lab' };
const name = 'one';
const POLICY = { priority: 100, selector: { namespaces: ['shop'] }, cpu: { mode: 'audit' } };
/** Nothing listens there. */
const NOWHERE = 'https://127.0.0.1:9';

export const WORKLOAD = 'sample-eu/shop/Deployment/cart';

/** In order. A request may use the replies before it. */
const REQUESTS = {
  createCluster: () => ({ body: { name: 'east', environment: 'prod', reason } }),
  createToken: () => ({ body: { role: 'ui', description: 'A dashboard', reason } }),
  createPolicy: () => ({ body: { type: 'policy', name, spec: POLICY, reason } }),
  putWorkloadOverride: () => ({ path: { id: WORKLOAD }, body: { spec: { cpu: POLICY.cpu }, reason } }),
  createTeam: () => ({ body: { id: 'shop', namespaces: ['shop'], reason } }),
  createUser: () => ({ body: { username: 'dana', role: 'viewer', password: PASSWORD, reason } }),
  createDatasource: () => ({
    body: { name, type: 'prometheus', url: NOWHERE, auth: { type: 'bearer', token: 'a-token' }, reason },
  }),
  createNotificationChannel: () => ({ body: { name, type: 'webhook', url: NOWHERE, reason } }),
  createNotificationRule: ({ createNotificationChannel: { id } }) => ({
    body: { name, eventTypes: ['rolled_back'], channelIds: [id], reason },
  }),
  createExporter: () => ({ path: inLab, body: { metadata: { name, labels: { board: 'rpi4' } } } }),
  createClient: () => ({ path: inLab, body: { metadata: { name } } }),
  createAccessPolicy: () => ({
    path: inLab,
    body: { metadata: { name }, spec: { exporterSelector: {}, policies: [{ from: [{ clientSelector: {} }] }] } },
  }),
  createLease: () => ({
    path: inLab,
    body: { metadata: { name }, spec: { clientRef: { name }, exporterRef: { name }, duration: '1h' } },
  }),
  createCoordinationLease: () => ({ path: inLab, body: { metadata: { name }, spec: { holderIdentity: 'a' } } }),
  createTenant: () => ({
    path: { cluster: 'east' },
    body: { metadata: { name }, spec: { owner: 'dana', team: 'shop' } },
  }),
};

/** Returns the replies by operationId. An older hub is asked only for what it `offers`. */
export async function createObjects(api, offers = (operationId) => operationId in api) {
  const created = {};
  for (const [id, request] of Object.entries(REQUESTS))
    if (offers(id)) created[id] = await ok(api[id](request(created)));
  return created;
}
