import type { KubeClient } from '../../../platform/adapters/kubernetes/client.ts';
import { Destinations } from '../../../platform/adapters/outbound/destinations.ts';
import { PrometheusClient } from '../../../platform/adapters/prometheus/client.ts';
import { HubThrottling } from '../adapters/throttling/hub.ts';
import { KubeletThrottling } from '../adapters/throttling/kubelet.ts';
import { PrometheusThrottling } from '../adapters/throttling/prometheus.ts';
import type { ThrottlingSource } from '../adapters/throttling/source.ts';
import type { Agent } from './agent.ts';

export function throttlingSourceOf(
  { config: { throttling, cluster }, hub }: Agent,
  client: KubeClient,
  signal: AbortSignal,
): ThrottlingSource {
  if (!throttling) return new HubThrottling(hub, cluster, signal);
  if (throttling === 'kubelet') return new KubeletThrottling(client);
  const store = new PrometheusClient(throttling.connection, new Destinations(throttling.outboundAllow));
  return new PrometheusThrottling(store, throttling.selector, signal);
}
