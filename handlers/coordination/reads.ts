import { listLeases, readRevisions, type LeaseFilter } from '../../db/coordination/leases.ts';
import { inSnapshot } from '../../db/database.ts';
import type {
  CoordinationLease,
  CoordinationLeaseEvent,
  KubernetesFlag,
  KubernetesTable,
} from '../../generated/models.ts';
import { parseFieldSelector } from '../../modules/coordination/domain/field-selector.ts';
import { API_VERSION, LIMITS, toLease } from '../../modules/coordination/domain/lease.ts';
import { toTable } from '../../modules/coordination/domain/table.ts';
import type { LeaseEvent } from '../../modules/coordination/domain/watch.ts';
import type { CoordinationHub } from '../../modules/coordination/hub/context.ts';
import { getLease } from '../../modules/coordination/hub/leases.ts';
import { watchLeases } from '../../modules/coordination/hub/watch.ts';
import { parseSelector } from '../../platform/domain/kubernetes/selector-text.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

type ListRequest = Omit<Request<'listCoordinationLeases'>, 'path'>;
type ListReply = Reply<'listCoordinationLeases'>;

const TABLE = 'application/json;as=Table;v=v1;g=meta.k8s.io';

export async function getCoordinationLease(
  { path, accept }: Request<'getCoordinationLease'>,
  hub: CoordinationHub,
): Promise<Reply<'getCoordinationLease'>> {
  const lease = toLease(await getLease(hub, path));
  return wantsTable(accept) ? { status: 200, contentType: TABLE, body: tableOf(lease) } : { status: 200, body: lease };
}

export function listCoordinationLeases(
  request: Request<'listCoordinationLeases'>,
  hub: CoordinationHub,
): ListReply | Promise<ListReply> {
  return listOrWatch(request, hub, request.path.namespace);
}

export function listAllCoordinationLeases(
  request: Request<'listAllCoordinationLeases'>,
  hub: CoordinationHub,
): ListReply | Promise<ListReply> {
  return listOrWatch(request, hub, request.caller.namespace);
}

function listOrWatch(
  request: ListRequest,
  hub: CoordinationHub,
  namespace: string | undefined,
): ListReply | Promise<ListReply> {
  const { fieldSelector = '', labelSelector = '' } = request.query;
  const filter = { namespace, fields: parseFieldSelector(fieldSelector), labels: parseSelector(labelSelector) };
  return isSet(request.query.watch) ? watch(request, hub, filter) : list(request, hub, filter);
}

function list({ page, accept }: ListRequest, { db }: CoordinationHub, filter: LeaseFilter): Promise<ListReply> {
  return inSnapshot(db, async (snapshot) => {
    const { newest } = await readRevisions(snapshot);
    const found = await listLeases(snapshot, filter, { ...page, limit: page.limit === 0 ? undefined : page.limit });
    const items = found.items.map(toLease);
    const metadata = { resourceVersion: newest, continue: found.continue };
    if (wantsTable(accept))
      return { status: 200, contentType: TABLE, body: toTable(items, metadata, Date.now() / 1000) };
    return { status: 200, body: { apiVersion: API_VERSION, kind: 'LeaseList', metadata, items } };
  });
}

function watch({ caller, query, accept, signal }: ListRequest, hub: CoordinationHub, filter: LeaseFilter): ListReply {
  const { timeoutSeconds = 0 } = query;
  const batches = watchLeases(hub, {
    watcher: caller.actor.name,
    filter,
    resourceVersion: query.resourceVersion,
    sendsInitialEvents: isSet(query.sendInitialEvents),
    allowsBookmarks: isSet(query.allowWatchBookmarks),
    duration: Math.min(timeoutSeconds || Infinity, LIMITS.watchDuration),
    signal,
  });
  return {
    status: 200,
    contentType: 'application/json;stream=watch',
    events: wantsTable(accept) ? asTables(batches) : batches,
  };
}

async function* asTables(batches: AsyncIterable<LeaseEvent[]>): AsyncGenerator<CoordinationLeaseEvent[]> {
  for await (const events of batches) {
    yield events.map(({ type, object }) => {
      const table = tableOf(object);
      return { type, object: type === 'BOOKMARK' ? { ...table, rows: [] } : table };
    });
  }
}

function tableOf(lease: CoordinationLease): KubernetesTable {
  return toTable([lease], { resourceVersion: lease.metadata.resourceVersion }, Date.now() / 1000);
}

/** Clients list the types in the order that they prefer. */
function wantsTable(accept: string): boolean {
  const [preferred = ''] = accept.split(',');
  const parts = preferred.split(';').map((part) => part.trim());
  return TABLE.split(';').every((part) => parts.includes(part));
}

function isSet(flag: KubernetesFlag = 'false'): boolean {
  return ['true', 'True', '1'].includes(flag);
}
