// Binds the contract's operations to their handlers. Each request is authenticated, authorized and validated, in that
// order, so a caller without access learns nothing from a refusal.
import { parse as parseCookies } from 'cookie';
import { Router, type Request, type RequestHandler, type Response } from 'express';
import type { Caller } from '../../domain/caller.ts';
import { groupBy } from '../../domain/collections.ts';
import { Problem } from '../../domain/problem.ts';
import { operations, type OperationId } from '../../../generated/operations.ts';
import type { Request as HandlerRequest } from '../../../handlers/contract.ts';
import { handlers } from '../../../apps/hub/handlers.ts';
import { bindToTeam } from '../../../modules/identity/hub/team-binding.ts';
import type { Hub } from '../hub.ts';
import { admit } from '../../../modules/identity/hub/admission.ts';
import { readBody } from './body.ts';
import { contentTypeOf, refuseUnstorableText } from './input.ts';
import { KUBERNETES_PATH, readKubernetesBody, refuseOtherResources, sendEvents } from './kubernetes.ts';
import { sendReply, type AnyReply } from './replies.ts';
import { contextOf } from './request-context.ts';
import { createValidator, type Validate } from './validator.ts';

/** The part of a handler's request that the contract does not describe. */
type Envelope = Pick<
  HandlerRequest<OperationId>,
  'caller' | 'cookies' | 'address' | 'fromBrowser' | 'contentType' | 'accept' | 'signal'
>;

const OPERATION_IDS = Object.keys(operations) as OperationId[];

export async function createApi(hub: Hub): Promise<RequestHandler[]> {
  const validate = await createValidator();
  // Express tries its routes one by one, so each group of paths has a router of its own.
  const routers = new Map<string, Router>();
  for (const [group, ids] of groupBy(OPERATION_IDS, (id) => groupOf(operations[id].path))) {
    routers.set(
      group,
      routerFor(ids, (id, request, response) => serve({ hub, validate }, id, request, response)),
    );
  }
  const dispatch: RequestHandler = (request, response, next) => {
    const router = routers.get(groupOf(request.path));
    if (router) router(request, response, next);
    else next();
  };
  return [dispatch, Router({ caseSensitive: true }).all(KUBERNETES_PATH, refuseOtherResources)];
}

/** The first two segments, which are never parameters. */
function groupOf(path: string): string {
  return path.split('/', 3).join('/').replace(/\/$/, '');
}

function routerFor(
  operationIds: OperationId[],
  handle: (operationId: OperationId, request: Request, response: Response) => Promise<void>,
): Router {
  const router = Router({ caseSensitive: true });
  // Literal paths first, so that /v1/workloads/facets is not taken for an id.
  const byPath = [...groupBy(operationIds, (id) => operations[id].path)].sort(
    ([a], [b]) => a.split('{').length - b.split('{').length,
  );
  for (const [path, ids] of byPath) {
    const route = router.route(path.replace(/\{(\w+)\}/g, ':$1'));
    for (const id of ids) route[operations[id].method]((request, response) => handle(id, request, response));
    route.all((_, response) => {
      const allowed = ids.map((id) => operations[id].method.toUpperCase()).join(', ');
      response.set('Allow', allowed);
      throw new Problem(405, 'method_not_allowed', `This path takes ${allowed}.`);
    });
  }
  return router;
}

async function serve(
  { hub, validate }: { hub: Hub; validate: Validate },
  operationId: OperationId,
  request: Request,
  response: Response,
): Promise<void> {
  const operation = operations[operationId];
  const { access, queryDefaults } = operation;
  const context = contextOf(response);
  const isKubernetes = KUBERNETES_PATH.test(operation.path);
  context.operation = operationId;
  // Every candidate in an election reads or renews its Lease every few seconds.
  context.isRoutine = operationId === 'getCoordinationLease' || operationId === 'replaceCoordinationLease';

  const cookies = parseCookies(request.get('Cookie') ?? '');
  const admitCaller = (): Promise<Caller> => admit(hub, access, { request, cookies, context });
  const caller = await admitCaller();

  const read = isKubernetes ? readKubernetesBody : readBody;
  const body = operation.hasBody
    ? await read(request, operation.bodyLimitKiB, { isForm: 'takesForm' in operation })
    : undefined;
  const query: Record<string, unknown> = { ...queryDefaults, ...request.query };
  const path = request.params as { id?: string };
  for (const fields of [path, query, body ?? {}]) refuseUnstorableText(operationId, fields);

  const { headers } = request;
  validate(operationId, { path, query, header: headers, requestBody: body });

  // The validator has just established what the handler's types promise.
  const handler = handlers[operationId] as (request: object, hub: Hub) => AnyReply | Promise<AnyReply>;
  const input: Envelope & Record<'path' | 'query' | 'headers' | 'body' | 'page', unknown> = {
    path,
    query,
    headers,
    body,
    page: { limit: query.limit, continue: query.continue, key: hub.pageKey },
    caller: await bindToTeam(hub.db, caller, access, path.id),
    cookies,
    address: request.ip ?? '',
    fromBrowser: request.headers.origin !== undefined,
    contentType: contentTypeOf(request),
    accept: request.headers.accept ?? '',
    signal: context.signal,
  };
  const reply = await handler(input, hub);
  if (reply.events) await sendEvents(response.type(reply.contentType ?? 'json'), reply.events, admitCaller);
  else sendReply(hub, response, reply);
}
