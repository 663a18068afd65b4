// A namespace of devices on a hub in this process, with exporters played through the hub's own session API.
import { hashToken } from '../../../modules/identity/hub/tokens.ts';
import { findDeviceIdentity } from '../../../modules/leases/hub/authentication.ts';
import { followAssignments, register, reportState } from '../../../modules/leases/hub/exporter-session.ts';
import { ok } from '../../support/api.ts';
import { eventually } from '../../support/programs.ts';

let labs = 0;

export const conditionOf = ({ status }, type) => status.conditions.find((condition) => condition.type === type);
export const inSeconds = (seconds) => new Date(Math.round(Date.now() / 1000 + seconds) * 1000).toISOString();

/** Every test gets a namespace of its own, so they can share a hub. */
export function newLab(hub, namespace = `lab-${++labs}`) {
  const path = { namespace };
  const pathOf = (object) => ({ namespace, name: object.metadata?.name ?? object });
  const lab = {
    namespace,
    path,
    pathOf,
    configure: (spec) => ok(hub.api.putLeaseNamespace({ path, body: { spec } })),
    get: (lease) => ok(hub.api.getLease({ path: pathOf(lease) })),
    exporter: (name) => ok(hub.api.getExporter({ path: pathOf(name) })),
    until: (lease, holds) =>
      eventually(async () => {
        const current = await lab.get(lease);
        return holds(current.status) && current;
      }),
    granted: (lease) => lab.until(lease, ({ exporterRef }) => exporterRef),
    ended: (lease) => lab.until(lease, ({ ended }) => ended),
    addPolicy: (name, policies, exporterSelector = {}) =>
      ok(hub.api.createAccessPolicy({ path, body: { metadata: { name }, spec: { exporterSelector, policies } } })),

    /** The API under the Client's token, with short forms of its calls. */
    async addClient(name, labels = {}, spec = {}) {
      await ok(hub.api.createClient({ path, body: { metadata: { name, labels }, spec } }));
      const { token } = await ok(hub.api.issueClientCredential({ path: pathOf(name) }));
      const api = hub.as(token);
      const ask = (spec, metadata) =>
        api.createLease({
          path,
          body: {
            metadata,
            spec: { clientRef: { name }, selector: { matchLabels: { board: 'mock' } }, duration: '1h', ...spec },
          },
        });
      return {
        ...api,
        token,
        ask,
        take: (spec, metadata) => ok(ask(spec, metadata)),
        change: (lease, body) => api.updateLease({ path: pathOf(lease), body }),
        release: (lease) => ok(api.releaseLease({ path: pathOf(lease) })),
      };
    },

    /** Returns its token. It is offline until somebody plays it. */
    async defineExporter(name, labels = { board: 'mock' }, spec = {}) {
      await ok(hub.api.createExporter({ path, body: { metadata: { name, labels }, spec } }));
      return (await ok(hub.api.issueExporterCredential({ path: pathOf(name) }))).token;
    },
    addExporter: async (name, labels, options) => playExporter(hub, await lab.defineExporter(name, labels), options),
  };
  return lab;
}

/** Reports LeaseReady and Available as `jmp run` does, unless it is `manual`. `told` is what the hub has sent it. */
export async function playExporter({ modules: { leases: hub } }, token, { manual = false } = {}) {
  const identity = await findDeviceIdentity(hub.db, hashToken(token));
  const report = (state, more) => reportState(hub, identity, { state, ...more });
  await register(hub, identity, [{ uuid: 'power', labels: { driver: 'mock' } }]);
  await report('Available');

  const hangUp = new AbortController();
  hub.stopping.addEventListener('abort', () => hangUp.abort());
  const told = [];
  const assignments = followAssignments(hub, identity, hangUp.signal);
  const hear = async (assignment) => {
    const wasLeased = Boolean(told.at(-1));
    told.push(assignment.leased && assignment.lease);
    if (!manual && (assignment.leased || wasLeased)) await report(assignment.leased ? 'LeaseReady' : 'Available');
  };
  await hear((await assignments.next()).value);
  const finished = (async () => {
    for await (const assignment of assignments) await hear(assignment);
  })().catch((error) => error);
  return {
    token,
    identity,
    told,
    report,
    /** Resolves to the error that ended the stream, if any. */
    finished,
    hears: (lease) => eventually(() => told.at(-1) === (lease && lease.metadata.name)),
    die: () => (hangUp.abort(), finished),
  };
}
