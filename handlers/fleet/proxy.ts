import type { FleetHub } from '../../modules/fleet/hub/context.ts';
import { listBindings, relayQuery } from '../../modules/fleet/hub/datasources/proxy.ts';
import { notePricingService } from '../../modules/fleet/hub/maintenance/components.ts';
import type { RelayedQuery } from '../../platform/adapters/prometheus/client.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

type ProxyRequest = Pick<Request<'proxyInstantQuery'>, 'path' | 'headers' | 'signal'>;

export async function listMetricsBindings(
  { caller, headers }: Request<'listMetricsBindings'>,
  hub: FleetHub,
): Promise<Reply<'listMetricsBindings'>> {
  await notePricingService(hub, headers['user-agent']);
  return { status: 200, body: { items: await listBindings(hub.db, caller.scope) } };
}

export function proxyInstantQuery(
  request: Request<'proxyInstantQuery'>,
  hub: FleetHub,
): Promise<Reply<'proxyInstantQuery'>> {
  return relay(request, hub, { endpoint: 'query', parameters: request.query, asForm: false });
}

export function proxyInstantQueryPost(
  request: Request<'proxyInstantQueryPost'>,
  hub: FleetHub,
): Promise<Reply<'proxyInstantQueryPost'>> {
  return relay(request, hub, { endpoint: 'query', parameters: request.body, asForm: true });
}

export function proxyRangeQuery(request: Request<'proxyRangeQuery'>, hub: FleetHub): Promise<Reply<'proxyRangeQuery'>> {
  return relay(request, hub, { endpoint: 'query_range', parameters: request.query, asForm: false });
}

export function proxyRangeQueryPost(
  request: Request<'proxyRangeQueryPost'>,
  hub: FleetHub,
): Promise<Reply<'proxyRangeQueryPost'>> {
  return relay(request, hub, { endpoint: 'query_range', parameters: request.body, asForm: true });
}

async function relay(
  { path, headers, signal }: ProxyRequest,
  hub: FleetHub,
  query: RelayedQuery,
): Promise<{ status: number; raw: string }> {
  await notePricingService(hub, headers['user-agent']);
  const { status, body } = await relayQuery(hub, path.datasourceId, query, signal);
  return { status, raw: body };
}
