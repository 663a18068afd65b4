import { bodyOf, type HubClient } from '../../../../platform/adapters/hub/client.ts';
import type { HealthSource } from './source.ts';

export function healthFromHub(hub: HubClient, cluster: string, signal: AbortSignal): HealthSource {
  return (query) =>
    bodyOf(hub.GET('/v1/clusters/{cluster}/application-health', { params: { path: { cluster }, query }, signal }));
}
