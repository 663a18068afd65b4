// Binds the contract's operations to their handlers. Each request is authenticated, authorized and validated, in that
// order, so a caller without access learns nothing from a refusal.
import { parse as parseCookies } from 'cookie';
import type { Request, RequestHandler, Response } from 'express';
import type { OpenAPIBackend } from 'openapi-backend';
import { operations, type OperationId } from '../../../generated/operations.ts';
import type { Caller } from '../../domain/caller.ts';
import { Problem } from '../../domain/problem.ts';
import type { Request as HandlerRequest } from '../handler.ts';
import { readBody } from './body.ts';
import { dispatchOperations, type Match } from './dispatch.ts';
import { contentTypeOf, refuseUnstorableText } from './input.ts';
import { sendEvents, sendReply, type AnyReply } from './replies.ts';
import { contextOf } from './request-context.ts';
import type { Surface } from './surface.ts';
import { loadContract, validate } from './validator.ts';

/** The part of a handler's request that the contract does not describe. */
type Envelope = Pick<
  HandlerRequest<OperationId>,
  'caller' | 'cookies' | 'address' | 'fromBrowser' | 'contentType' | 'accept' | 'signal'
>;

export async function createApi(surface: Surface): Promise<RequestHandler[]> {
  const contract = await loadContract();
  return [
    dispatchOperations(contract, (match, request, response) => serve({ surface, contract }, match, request, response)),
    refuseRestOfDialect,
  ];
}

const refuseRestOfDialect: RequestHandler = (_, response, next) => {
  const { dialect } = contextOf(response);
  next(dialect && new Problem(404, 'not_found', dialect.notFound));
};

async function serve(
  { surface, contract }: { surface: Surface; contract: OpenAPIBackend },
  { operation: declared, pathParameters: path }: Match,
  request: Request,
  response: Response,
): Promise<void> {
  const { operationId } = declared;
  const operation = operations[operationId];
  const { access, queryDefaults } = operation;
  const context = contextOf(response);
  const { platform, admission, handlers } = surface;
  context.operation = operationId;
  context.isRoutine = context.dialect?.routine.includes(operationId);

  const cookies = parseCookies(request.get('Cookie') ?? '');
  const admitCaller = (): Promise<Caller> =>
    admission.admit(access, { request, pathParameters: path, cookies, context });
  const caller = await admitCaller();

  const read = context.dialect?.readBody ?? readBody;
  const body = operation.hasBody
    ? await read(request, operation.bodyLimitKiB, { isForm: 'takesForm' in operation })
    : undefined;
  const query: Record<string, unknown> = { ...queryDefaults, ...request.query };
  for (const fields of [path, query, body ?? {}]) refuseUnstorableText(declared, fields);

  const { headers } = request;
  validate(contract, declared, { path, query, header: headers, requestBody: body });

  // The validator has just established what the handler's types promise.
  const handler = handlers[operationId] as (request: object) => AnyReply | Promise<AnyReply>;
  const input: Envelope & Record<'path' | 'query' | 'headers' | 'body' | 'page', unknown> = {
    path,
    query,
    headers,
    body,
    page: { limit: query.limit, continue: query.continue, key: platform.pageKey },
    caller: await admission.bindToTeam(caller, access, path.id),
    cookies,
    address: request.ip ?? '',
    fromBrowser: request.headers.origin !== undefined,
    contentType: contentTypeOf(request),
    accept: request.headers.accept ?? '',
    signal: context.signal,
  };
  const reply = await handler(input);
  if (reply.events) await sendEvents(response.type(reply.contentType ?? 'json'), reply.events, admitCaller);
  else sendReply(surface, response, reply);
}
