// Binds the contract's operations to their handlers. Each request is authenticated, authorized and validated, in that
// order, so a caller without access learns nothing from a refusal.
import { parse as parseCookies } from 'cookie';
import { Router, type Request, type RequestHandler, type Response } from 'express';
import type { OpenAPIBackend } from 'openapi-backend';
import type { Caller } from '../../domain/caller.ts';
import { operations, type OperationId } from '../../../generated/operations.ts';
import type { Request as HandlerRequest } from '../../../handlers/contract.ts';
import { handlers } from '../../../apps/hub/handlers.ts';
import { bindToTeam } from '../../../modules/identity/hub/team-binding.ts';
import type { Hub } from '../hub.ts';
import { admit } from '../../../modules/identity/hub/admission.ts';
import { readBody } from './body.ts';
import { dispatchOperations, type Match } from './dispatch.ts';
import { contentTypeOf, refuseUnstorableText } from './input.ts';
import { KUBERNETES_PATH, readKubernetesBody, refuseOtherResources, sendEvents } from './kubernetes.ts';
import { sendReply, type AnyReply } from './replies.ts';
import { contextOf } from './request-context.ts';
import { loadContract, validate } from './validator.ts';

/** The part of a handler's request that the contract does not describe. */
type Envelope = Pick<
  HandlerRequest<OperationId>,
  'caller' | 'cookies' | 'address' | 'fromBrowser' | 'contentType' | 'accept' | 'signal'
>;

export async function createApi(hub: Hub): Promise<RequestHandler[]> {
  const contract = await loadContract();
  return [
    dispatchOperations(contract, (match, request, response) => serve({ hub, contract }, match, request, response)),
    Router({ caseSensitive: true }).all(KUBERNETES_PATH, refuseOtherResources),
  ];
}

async function serve(
  { hub, contract }: { hub: Hub; contract: OpenAPIBackend },
  { operation: declared, pathParameters: path }: Match,
  request: Request,
  response: Response,
): Promise<void> {
  const { operationId } = declared;
  const operation = operations[operationId];
  const { access, queryDefaults } = operation;
  const context = contextOf(response);
  const isKubernetes = KUBERNETES_PATH.test(operation.path);
  context.operation = operationId;
  // Every candidate in an election reads or renews its Lease every few seconds.
  context.isRoutine = operationId === 'getCoordinationLease' || operationId === 'replaceCoordinationLease';

  const cookies = parseCookies(request.get('Cookie') ?? '');
  const admitCaller = (): Promise<Caller> => admit(hub, access, { request, pathParameters: path, cookies, context });
  const caller = await admitCaller();

  const read = isKubernetes ? readKubernetesBody : readBody;
  const body = operation.hasBody
    ? await read(request, operation.bodyLimitKiB, { isForm: 'takesForm' in operation })
    : undefined;
  const query: Record<string, unknown> = { ...queryDefaults, ...request.query };
  for (const fields of [path, query, body ?? {}]) refuseUnstorableText(declared, fields);

  const { headers } = request;
  validate(contract, declared, { path, query, header: headers, requestBody: body });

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
