// Binds the contract's operations to their handlers. Each request is authenticated, authorized and validated, in that
// order, so a caller without access learns nothing from a refusal.
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { parse as parseCookies } from 'cookie';
import { Router, type Request, type Response } from 'express';
import { OpenAPIBackend, type Context, type Document, type Request as BackendRequest } from 'openapi-backend';
import type { Caller } from '../../domain/access/caller.ts';
import { groupBy } from '../../domain/collections.ts';
import { Problem } from '../../domain/problem.ts';
import { dropUnknownFields, type BodySchema } from '../../domain/unknown-fields.ts';
import { operations, type OperationId } from '../../generated/operations.ts';
import type { Request as HandlerRequest } from '../../handlers/contract.ts';
import { handlers } from '../../handlers/index.ts';
import { bindToTeam } from '../../services/access/team-binding.ts';
import type { Hub } from '../../services/hub.ts';
import { admit } from './admission.ts';
import { readContract } from './contract-files.ts';
import { contentTypeOf, readBody, refuseUnstorableText } from './input.ts';
import { KUBERNETES_PATH, readKubernetesBody, refuseOtherResources, sendEvents } from './kubernetes.ts';
import { sendReply, type AnyReply } from './replies.ts';
import { contextOf } from './request-context.ts';
import { invalidField, validationProblem } from './validation.ts';

/** The part of a handler's request that the contract does not describe. */
type Envelope = Pick<
  HandlerRequest<OperationId>,
  'caller' | 'cookies' | 'address' | 'contentType' | 'accept' | 'signal'
>;

interface RoutedRequest extends BackendRequest {
  operationId: OperationId;
}

interface ValidatedContext {
  request: {
    params: { id?: string };
    query: { limit?: number; continue?: string; fieldValidation?: string };
    headers: object;
    requestBody: unknown;
  };
}

interface RequestBody {
  content: Record<string, { schema: BodySchema }>;
}

const OPERATION_IDS = Object.keys(operations) as OperationId[];
/** The stock format also takes a `urn:uuid:` prefix, which PostgreSQL does not. */
const PLAIN_UUID = /^[\da-f]{8}-(?:[\da-f]{4}-){3}[\da-f]{12}$/i;

export async function createApi(hub: Hub): Promise<Router> {
  const backend = await createBackend(hub);
  const router = Router({ caseSensitive: true });
  // Literal paths first, so that /v1/workloads/facets is not taken for an id.
  const byPath = [...groupBy(OPERATION_IDS, (id) => operations[id].path)].sort(
    ([a], [b]) => a.split('{').length - b.split('{').length,
  );
  for (const [path, ids] of byPath) {
    const route = router.route(path.replace(/\{(\w+)\}/g, ':$1'));
    for (const id of ids)
      route[operations[id].method]((request, response) => serve({ hub, backend }, id, request, response));
    route.all((_, response) => {
      const allowed = ids.map((id) => operations[id].method.toUpperCase()).join(', ');
      response.set('Allow', allowed);
      throw new Problem(405, 'method_not_allowed', `This path takes ${allowed}.`);
    });
  }
  return router.all(KUBERNETES_PATH, refuseOtherResources);
}

async function serve(
  { hub, backend }: { hub: Hub; backend: OpenAPIBackend },
  operationId: OperationId,
  request: Request,
  response: Response,
): Promise<void> {
  const operation = operations[operationId];
  const { method, access, hasBody, queryDefaults } = operation;
  const context = contextOf(response);
  const isKubernetes = KUBERNETES_PATH.test(operation.path);
  context.operation = operationId;
  // Every candidate in an election reads or renews its Lease every few seconds.
  context.isRoutine = operationId === 'getCoordinationLease' || operationId === 'replaceCoordinationLease';

  const cookies = parseCookies(request.get('Cookie') ?? '');
  const admitCaller = (): Promise<Caller> => admit(hub, access, { request, cookies, context });
  const caller = await admitCaller();

  const read = isKubernetes ? readKubernetesBody : readBody;
  const body = hasBody ? await read(request, response, 'takesForm' in operation) : undefined;
  const query = { ...queryDefaults, ...request.query } as BackendRequest['query'] & object;
  for (const fields of [request.params, query, body ?? {}]) refuseUnstorableText(operationId, fields);

  const routed: RoutedRequest = {
    operationId,
    method,
    path: request.path,
    headers: request.headers as BackendRequest['headers'],
    query,
    body,
  };
  const envelope: Envelope = {
    caller,
    cookies,
    address: request.ip ?? '',
    contentType: contentTypeOf(request),
    accept: request.get('Accept') ?? '',
    signal: context.signal,
  };
  const reply = (await backend.handleRequest(routed, envelope)) as AnyReply;
  if (reply.events) await sendEvents(response.type(reply.contentType ?? 'json'), reply.events, admitCaller);
  else sendReply(hub, response, reply);
}

async function createBackend(hub: Hub): Promise<OpenAPIBackend> {
  const backend = new OpenAPIBackend({
    definition: JSON.parse(await readContract('openapi.json')) as Document,
    // Checking the document takes many seconds, so a test does it and not every start.
    quick: true,
    strict: true,
    coerceTypes: true,
    ajvOpts: { verbose: true, formats: { ...fullFormats, uuid: PLAIN_UUID } },
  });
  await backend.init();

  // The stock router rebuilds its tables for every request, to find an operation that express has found already.
  const byId = new Map(
    backend.router.getOperations().map((operation) => [operation.operationId, { ...operation, security: [] }]),
  );
  backend.router.getOperation = (id) => byId.get(id);
  backend.router.matchOperation = ((request: RoutedRequest) =>
    byId.get(request.operationId)) as typeof backend.router.matchOperation;

  backend.register('validationFail', ({ operation, validation }: Context) => {
    throw validationProblem(operation.operationId as OperationId, validation.errors ?? []);
  });
  for (const id of OPERATION_IDS) {
    // The validator has just established what the handler's types promise.
    const handler = handlers[id] as (request: object, hub: Hub) => AnyReply | Promise<AnyReply>;
    const [media] = Object.values((byId.get(id)?.requestBody as RequestBody | undefined)?.content ?? {});
    const refusal = invalidField.bind(undefined, id);
    backend.register(id, async ({ request }: ValidatedContext, envelope: Envelope) => {
      const { params: path, query, headers, requestBody: body } = request;
      if (media) dropUnknownFields(body, media.schema, { isStrict: query.fieldValidation === 'Strict', refusal });
      const caller = await bindToTeam(hub.db, envelope.caller, operations[id].access, path.id);
      const page = { limit: query.limit, continue: query.continue, key: hub.pageKey };
      return handler({ ...envelope, caller, path, query, headers, body, page }, hub);
    });
  }
  return backend;
}
