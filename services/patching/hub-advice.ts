// Reads recommendations through the operations that a read-only token may call.
import pLimit from 'p-limit';
import { bodyOf, type HubClient } from '../../adapters/hub/client.ts';
import { allPages } from '../../adapters/hub/paging.ts';
import type { Advice } from '../../domain/patching/advice.ts';
import type { WorkloadRow } from '../../generated/models.ts';

const CALLS_AT_ONCE = 4;

export async function clustersOf(hub: HubClient): Promise<string[]> {
  return (await bodyOf(hub.GET('/v1/clusters'))).items.map(({ name }) => name);
}

export async function adviceFromHub(hub: HubClient, cluster: string): Promise<Advice[]> {
  const rows = await allPages((page) =>
    bodyOf(hub.GET('/v1/workloads', { params: { query: { cluster: [cluster], sort: 'name', ...page } } })),
  );
  return (await pLimit(CALLS_AT_ONCE).map(rows, (row) => adviceOf(hub, row))).flat();
}

async function adviceOf(hub: HubClient, row: WorkloadRow): Promise<Advice[]> {
  const { id, namespace, kind, name, modes, phase, containers, confidence = 0, riskFlags = [] } = row;
  if (!containers) return [];
  if (!riskFlags.includes('hpa-coupled')) {
    return [{ workload: { namespace, kind, name }, containers, confidence, riskFlags, modes, phase }];
  }
  // Only the detail has the autoscaler's target. The requests come from there too, in case a run ended in between.
  const { recommendation } = await bodyOf(hub.GET('/v1/workloads/{id}', { params: { path: { id } } }));
  return recommendation ? [{ ...recommendation, modes, phase }] : [];
}
