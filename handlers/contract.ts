// The types of a handler, derived from its operation in the contract.
import type { PageRequest } from '../db/paging.ts';
import type { Caller } from '../domain/access/caller.ts';
import type { OperationId, operations as table } from '../generated/operations.ts';
import type { operations } from '../generated/schema.ts';
import type { Hub } from '../services/hub.ts';

type Parameter<Id extends OperationId, In extends keyof operations[Id]['parameters']> = NonNullable<
  operations[Id]['parameters'][In]
>;
type Json<T> = T extends { content: { 'application/json': infer Body } } ? Body : never;
type WithDefaults<Query, Defaulted> = Query & Required<Pick<Query, Defaulted & keyof Query>>;

/** Already authenticated, authorized and validated. */
export interface Request<Id extends OperationId> {
  caller: Caller;
  path: Parameter<Id, 'path'>;
  query: WithDefaults<Parameter<Id, 'query'>, keyof (typeof table)[Id]['queryDefaults']>;
  headers: { [Name in keyof Parameter<Id, 'header'> as Lowercase<Name & string>]: Parameter<Id, 'header'>[Name] };
  body: Json<operations[Id]['requestBody']>;
  /** From the `limit` and `continue` parameters. */
  page: PageRequest;
  /** Aborted when the caller hangs up. */
  signal: AbortSignal;
}

type Responses<Id extends OperationId> = operations[Id]['responses'];
type Success = 200 | 201 | 202 | 204 | 304;
type BodyOf<Response> = [Json<Response>] extends [never] ? { body?: never } : { body: Json<Response> };
type VersionOf<Response> = Response extends { headers: { ETag: string } }
  ? { version: number | string }
  : { version?: never };

/** One of the operation's successes. `version` becomes the ETag. To refuse, throw a Problem. */
export type Reply<Id extends OperationId> = {
  [Status in keyof Responses<Id> & Success]: { status: Status } & BodyOf<Responses<Id>[Status]> &
    VersionOf<Responses<Id>[Status]>;
}[keyof Responses<Id> & Success];

export type Handlers = { [Id in OperationId]: (request: Request<Id>, hub: Hub) => Reply<Id> | Promise<Reply<Id>> };
