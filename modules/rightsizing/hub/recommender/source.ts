import type { ClusterRow } from '../../../../db/fleet/clusters.ts';
import type { ClusterSelector } from '../../../../platform/domain/matchers.ts';
import { toSeconds } from '../../../../platform/domain/time.ts';
import { SAMPLE_DATASOURCE } from '../../../fleet/domain/binding.ts';
import type { FleetHub } from '../../../fleet/hub/context.ts';
import type { Store } from '../../../fleet/hub/datasources/sources.ts';
import { PrometheusSource } from '../../adapters/prometheus/source.ts';
import { openSample } from '../../adapters/sample/source.ts';
import type { UsageSource } from '../../domain/sizing/usage-source.ts';
import type { SampleRecipe } from './thread/protocol.ts';

export interface StoreOrigin extends Store {
  allowed: readonly string[];
  cluster: ClusterSelector;
}

export interface OpenedSource extends UsageSource {
  /** What it takes to open the same source on another thread. */
  origin?: SampleRecipe | StoreOrigin;
}

export async function openSource(
  { datasources, destinations }: FleetHub,
  { name, metrics, created_at }: Pick<ClusterRow, 'name' | 'metrics' | 'created_at'>,
  signal: AbortSignal,
): Promise<OpenedSource> {
  if (metrics.datasourceId === SAMPLE_DATASOURCE) {
    const origin = { sample: name, registeredAt: toSeconds(created_at) };
    return Object.assign(openSample(name, origin.registeredAt), { origin });
  }
  const store = await datasources.requireStore(metrics.datasourceId);
  const origin = { ...store, allowed: destinations.allowed, cluster: metrics };
  return Object.assign(new PrometheusSource(store.client, metrics, signal), { origin });
}
