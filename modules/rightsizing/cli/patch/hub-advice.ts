// Reads recommendations through the operations that a read-only token may call.
import { bodyOf, type HubClient } from '../../../../platform/adapters/hub/client.ts';
import { allPages } from '../../../../platform/adapters/hub/paging.ts';
import type { Advice } from '../../domain/patching/advice.ts';
import type { WorkloadRow } from '../../../../generated/models.ts';

export async function adviceFromHub(hub: HubClient, cluster: string): Promise<Advice[]> {
  const rows = await allPages((page) =>
    bodyOf(hub.GET('/v1/workloads', { params: { query: { cluster: [cluster], sort: 'name', ...page } } })),
  );
  return rows.flatMap(adviceOf);
}

function adviceOf({ namespace, kind, name, containers, ...row }: WorkloadRow): Advice[] {
  if (!containers) return [];
  const { confidence = 0, riskFlags = [], settings = {}, hpa, facts, modes, phase, original } = row;
  const workload = { namespace, kind, name };
  return [{ workload, containers, confidence, riskFlags, settings, hpa, facts, modes, phase, original }];
}
