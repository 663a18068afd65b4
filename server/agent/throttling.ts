import type { KubeClient } from '../../adapters/kubernetes/client.ts';
import { Destinations } from '../../adapters/outbound/destinations.ts';
import { PrometheusClient } from '../../adapters/prometheus/client.ts';
import { KubeletThrottling } from '../../adapters/throttling/kubelet.ts';
import { PrometheusThrottling } from '../../adapters/throttling/prometheus.ts';
import type { ThrottlingSource } from '../../adapters/throttling/source.ts';
import type { AgentConfig } from './config.ts';

export function throttlingSourceOf(
  { throttling }: AgentConfig,
  client: KubeClient,
  signal: AbortSignal,
): ThrottlingSource | undefined {
  if (!throttling) return undefined;
  if (throttling === 'kubelet') return new KubeletThrottling(client);
  const store = new PrometheusClient(throttling.connection, new Destinations(throttling.outboundAllow));
  return new PrometheusThrottling(store, throttling.selector, signal);
}
