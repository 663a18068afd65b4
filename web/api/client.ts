// The console's one way to the hub: the generated client, addressed by operationId.
import { QueryClient } from '@tanstack/react-query';
import { createHubClient } from '../../generated/client.ts';
import type { Me, Problem as ProblemDetails } from '../../generated/models.ts';
import { operations, type OperationId } from '../../generated/operations.ts';
import type { operations as Contract } from '../../generated/schema.ts';
import { Problem } from '../../platform/domain/problem.ts';
import { etagOf } from '../../platform/domain/versions.ts';
import { ROOT } from './root.ts';

type Json<T> = T extends { content: { 'application/json': infer Body } } ? Body : undefined;
type Responses<Id extends OperationId> = Contract[Id]['responses'];
type BodyInput<Id extends OperationId> = Contract[Id] extends { requestBody: infer Body }
  ? { body: Json<Body> }
  : { body?: Json<Contract[Id]['requestBody']> };

/** `version` is sent as If-Match. */
export type Input<Id extends OperationId> = Pick<Contract[Id]['parameters'], 'path' | 'query'> &
  BodyInput<Id> & { version?: number | string };
export type Output<Id extends OperationId> = Json<Responses<Id>[keyof Responses<Id> & (200 | 201 | 202 | 204)]>;
/** The input may be left out when nothing in it is required. */
export type Arguments<Id extends OperationId, Extra> =
  object extends Input<Id> ? [input?: Input<Id>, extra?: Extra] : [input: Input<Id>, extra?: Extra];

export interface AnyInput {
  path?: object;
  query?: object;
  body?: unknown;
  version?: number | string;
}

type Send = (method: string, path: string, init: object) => Promise<Reply>;
interface Reply {
  data?: unknown;
  error?: ProblemDetails;
  response: Response;
}

export const ME = ['getMe', {}] as const;
/** These say that what the console knows of its session is out of date. */
const SESSION_CODES = ['unauthorized', 'csrf_invalid', 'password_change_required'];

export const cache = new QueryClient({
  defaultOptions: {
    queries: {
      staleTime: 10_000,
      // The hub may well be on this machine while the browser thinks that it is offline.
      networkMode: 'always',
      retry: (failures, error) => failures < 1 && error instanceof Problem && error.code === 'unreachable',
    },
  },
});

// `call` restores the types, which openapi-fetch keys by method and path.
const request = createHubClient({ baseUrl: location.origin + ROOT }).request as Send;

/** Gives the body of a success, and throws a `Problem` for anything else. */
export function call<Id extends OperationId>(
  id: Id,
  ...[input, signal]: Arguments<Id, AbortSignal>
): Promise<Output<Id>> {
  return send(id, input ?? {}, signal) as Promise<Output<Id>>;
}

/** For a reply that is not JSON. */
export function callForText<Id extends OperationId>(id: Id, input: Input<Id>): Promise<string> {
  return send(id, input, undefined, 'text') as Promise<string>;
}

export async function send(id: OperationId, input: AnyInput, signal?: AbortSignal, parseAs = 'json'): Promise<unknown> {
  const { method, path } = operations[id];
  const headers = {
    'If-Match': input.version === undefined ? undefined : etagOf(input.version),
    'X-CSRF-Token': method === 'get' ? undefined : cache.getQueryData<Me>(ME)?.csrfToken,
  };
  const init = { params: { path: input.path, query: input.query }, body: input.body, headers, signal, parseAs };
  const { data, error, response } = await request(method, path, init).catch((cause: unknown) => {
    if (signal?.aborted) throw cause;
    throw new Problem(0, 'unreachable', 'The hub cannot be reached. Check the connection, then try again.');
  });
  if (response.ok) return data;

  // A proxy in front of the hub answers in a form of its own.
  const { code = 'unknown', detail = `The hub answered with the status ${response.status}.` } = error ?? {};
  if (id !== 'getMe' && SESSION_CODES.includes(code)) void cache.invalidateQueries({ queryKey: ME });
  throw new Problem(response.status, code, detail);
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Problem && codes.includes(error.code);
}
