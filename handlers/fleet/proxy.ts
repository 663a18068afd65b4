import type { RelayedQuery } from '../../platform/adapters/prometheus/client.ts';
import { listBindings, relayQuery } from '../../modules/fleet/hub/datasources/proxy.ts';
import type { Hub } from '../../platform/hub/hub.ts';
import { notePricingService } from '../../modules/fleet/hub/maintenance/components.ts';
import type { Reply, Request } from '../contract.ts';

type ProxyRequest = Pick<Request<'proxyInstantQuery'>, 'path' | 'headers' | 'signal'>;

export async function listMetricsBindings(
  { caller, headers }: Request<'listMetricsBindings'>,
  hub: Hub,
): Promise<Reply<'listMetricsBindings'>> {
  await notePricingService(hub, headers['user-agent']);
  return { status: 200, body: { items: await listBindings(hub.db, caller.scope) } };
}

export function proxyInstantQuery(
  request: Request<'proxyInstantQuery'>,
  hub: Hub,
): Promise<Reply<'proxyInstantQuery'>> {
  return relay(request, hub, { endpoint: 'query', parameters: request.query, asForm: false });
}

export function proxyInstantQueryPost(
  request: Request<'proxyInstantQueryPost'>,
  hub: Hub,
): Promise<Reply<'proxyInstantQueryPost'>> {
  return relay(request, hub, { endpoint: 'query', parameters: request.body, asForm: true });
}

export function proxyRangeQuery(request: Request<'proxyRangeQuery'>, hub: Hub): Promise<Reply<'proxyRangeQuery'>> {
  return relay(request, hub, { endpoint: 'query_range', parameters: request.query, asForm: false });
}

export function proxyRangeQueryPost(
  request: Request<'proxyRangeQueryPost'>,
  hub: Hub,
): Promise<Reply<'proxyRangeQueryPost'>> {
  return relay(request, hub, { endpoint: 'query_range', parameters: request.body, asForm: true });
}

async function relay(
  { path, headers, signal }: ProxyRequest,
  hub: Hub,
  query: RelayedQuery,
): Promise<{ status: number; raw: string }> {
  await notePricingService(hub, headers['user-agent']);
  const { status, body } = await relayQuery(hub, path.datasourceId, query, signal);
  return { status, raw: body };
}
