// A lab as the agent gets it: each object as the API shows it, with its link to the cluster.
import type { Db } from '../../../../db/database.ts';
import { readLastSeen } from '../../../../db/leases/liveness.ts';
import type { LabEntry } from '../../../../generated/models.ts';
import type { Credential, LabLease, LabObject } from '../../domain/lab.ts';
import { leaseView } from '../../domain/lease-view.ts';
import { clientView, exporterView, policyView, type View } from '../../domain/object-views.ts';

export async function liveEntries(db: Db, view: View): Promise<LabEntry[]> {
  const { namespace, policies, clients, exporters, leases } = view.lab;
  const lastSeen = await readLastSeen(db, namespace.name);
  return [
    ...[...policies.values()].map((one) => entryOf(view, 'policies', one, policyView(view, one))),
    ...[...clients.values()].map((one) => entryOf(view, 'clients', one, clientView(view, one))),
    ...[...exporters.values()].map((one) =>
      entryOf(view, 'exporters', one, exporterView(view, one, lastSeen.get(one.name))),
    ),
    ...[...leases.values()].filter(({ endedAt }) => endedAt === undefined).map((one) => leaseEntry(view, one)),
  ];
}

export function leaseEntry(view: View, lease: LabLease): LabEntry {
  return entryOf(view, 'leases', lease, leaseView(view, lease));
}

function entryOf(
  { now }: View,
  kind: LabEntry['kind'],
  record: LabObject & Credential,
  object: LabEntry['object'],
): LabEntry {
  const { clusterUid, clusterGeneration, tokenHash, tokenExpiresAt = Infinity } = record;
  return { kind, object, clusterUid, clusterGeneration, tokenSha256: tokenExpiresAt > now ? tokenHash : undefined };
}
