import type { ClusterLease, ClusterObjects } from '../domain/cluster/objects.ts';
import { exporterStatusToWrite, leaseStatusToWrite, observed, refusedLeaseStatus } from '../domain/cluster/statuses.ts';
import type { Reconcilers } from '../../../platform/agent/reconcilers.ts';
import { keepCredential } from './credentials.ts';
import type { Labs } from './labs.ts';
import { reconcilerOf } from './objects.ts';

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
