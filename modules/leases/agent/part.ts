import { onAbort, pause } from '../../../platform/adapters/waiting.ts';
import { hubOf, type Part, type PartHealth, type Runtime } from '../../../platform/agent/part.ts';
import { runReconcilers, type Reconcilers } from '../../../platform/agent/reconcilers.ts';
import { repeat } from '../../../platform/agent/repeat.ts';
import type { ClusterLease, ClusterObjects } from '../domain/cluster/objects.ts';
import { exporterStatusToWrite, leaseStatusToWrite, observed, refusedLeaseStatus } from '../domain/cluster/statuses.ts';
import { keepCredential } from './credentials.ts';
import { Labs } from './labs.ts';
import { reconcilerOf } from './objects.ts';
import { NEEDS, OWN_NAME } from './permissions.ts';

/** The most seconds between tries after a failure. */
const RETRY_EVERY = 5;
const BETWEEN_POLLS = 0.05;

/** Which namespaces to watch is the hub's to say, so only the leader has caches. */
export function createPart(runtime: Runtime): Part {
  const { config, namespace, log, clock } = runtime;
  const { client: hub, cluster } = hubOf(runtime);
  const retryEvery = Math.min(config.interval, RETRY_EVERY);
  let leaderHealth: (() => PartHealth) | undefined;

  const lead = async (signal: AbortSignal): Promise<void> => {
    const client = runtime.client.fence(signal);
    const labs = new Labs({ client, hub, cluster, namespace, retryEvery, clock, log, signal });
    const controllers = runReconcilers(reconcilers, labs, signal, log);
    leaderHealth = () => ({
      following: labs.healthy,
      leader: { hubReachable: labs.isHubReachable, queueDepth: controllers.depth() },
    });
    const polling = repeat(log, "follow the hub's lease namespaces", BETWEEN_POLLS, () =>
      labs.follow().catch(async (error: unknown) => {
        await pause(retryEvery, signal);
        signal.throwIfAborted();
        throw error;
      }),
    );
    await new Promise<void>((resolve) => onAbort(signal, resolve));
    await Promise.all([polling.stop(), controllers.ended]);
    await labs.stop();
    leaderHealth = undefined;
  };
  return { lease: OWN_NAME, needs: NEEDS, lead, health: () => leaderHealth?.() ?? { following: true } };
}

export const reconcilers = {
  reconcileExporterAccessPolicy: reconcilerOf('policies', () => undefined),

  reconcileClient: reconcilerOf('clients', async (pass) => {
    const { entry } = pass;
    if (entry?.object.kind !== 'Client') return undefined;
    return { ...entry.object.status, credential: await keepCredential(pass, 'clients', entry) };
  }),

  reconcileExporter: reconcilerOf('exporters', async (pass) => {
    const { entry } = pass;
    if (entry?.object.kind !== 'Exporter') return undefined;
    const wanted = { ...entry.object.status, credential: await keepCredential(pass, 'exporters', entry) };
    return exporterStatusToWrite((pass.object as ClusterObjects['exporters']).status, wanted);
  }),

  reconcileLease: reconcilerOf('leases', ({ object, entry, refusal, now }) => {
    const { status, metadata } = object as ClusterLease;
    if (entry?.object.kind === 'Lease') return leaseStatusToWrite(status, observed(entry.object.status, metadata));
    return refusal && !status?.ended ? observed(refusedLeaseStatus(status, refusal, now), metadata) : undefined;
  }),
} satisfies Reconcilers<Labs>;
