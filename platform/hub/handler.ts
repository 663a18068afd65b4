// The types of a handler, derived from its operation in the contract.
import type { PageRequest } from '../../db/paging.ts';
import type { OperationId, operations as table } from '../../generated/operations.ts';
import type { operations } from '../../generated/schema.ts';
import type { Caller, Cookie } from '../domain/caller.ts';

type Parameter<Id extends OperationId, In extends keyof operations[Id]['parameters']> = NonNullable<
  operations[Id]['parameters'][In]
>;
type Json<T> = T extends { content: { 'application/json': infer Body } } ? Body : never;
type ContentOf<T> = T extends { content: infer Content } ? Content : never;
type AnyOf<Content> = Content extends object ? Content[keyof Content] : never;
type WithDefaults<Query, Defaulted> = Query & Required<Pick<Query, Defaulted & keyof Query>>;

/** Already authenticated, authorized and validated. */
export interface Request<Id extends OperationId> {
  caller: Caller;
  path: Parameter<Id, 'path'>;
  query: WithDefaults<Parameter<Id, 'query'>, keyof (typeof table)[Id]['queryDefaults']>;
  headers: { [Name in keyof Parameter<Id, 'header'> as Lowercase<Name & string>]: Parameter<Id, 'header'>[Name] };
  /** An optional body that was left out is an empty object. */
  body: AnyOf<ContentOf<operations[Id]['requestBody']>>;
  /** Without parameters. Empty if the header is missing, as is `accept`. */
  contentType: string;
  accept: string;
  cookies: Partial<Record<string, string>>;
  /** The caller's IP address. Behind a trusted proxy, the one that the proxy reports. */
  address: string;
  /** For a write. Browsers name the page's origin in one, and other programs do not. */
  fromBrowser: boolean;
  /** From the `limit` and `continue` parameters. */
  page: PageRequest;
  /** Aborted when the caller hangs up. */
  signal: AbortSignal;
}

type Responses<Id extends OperationId> = operations[Id]['responses'];
type Success = 200 | 201 | 202 | 204 | 302 | 304;
type JsonBody<Response> = [Json<Response>] extends [never] ? never : { body: Json<Response>; text?: never };
type TextType<Response> = keyof ContentOf<Response> & `text/${string}`;
/**
 * Where a response declares a `text/...` type, beside JSON or alone, a handler may answer
 * `{ status: 200, contentType: 'text/csv', text }`. With a `filename`, a browser saves it under that name.
 */
type TextBody<Response> = [TextType<Response>] extends [never]
  ? never
  : { text: string; contentType: TextType<Response>; filename?: string; body?: never };
/** Kubernetes' other forms of JSON: a Table, or a watch, whose events a handler yields in batches. */
type VariantBody<Content> = {
  [Type in keyof Content & `application/json;${string}`]: { contentType: Type } & (Type extends `${string}stream=watch`
    ? { events: AsyncIterable<Content[Type][]> }
    : { body: Content[Type] });
}[keyof Content & `application/json;${string}`];
type BodyOf<Response> = Response extends { content: object }
  ? JsonBody<Response> | TextBody<Response> | VariantBody<Response['content']>
  : { body?: never };
type VersionOf<Response> = Response extends { headers: { ETag: string } }
  ? { version: number | string }
  : { version?: never };
type LocationOf<Response> = Response extends { headers: { Location: string } }
  ? { location: string }
  : { location?: never };
type CookiesOf<Response> = Response extends { headers: { 'Set-Cookie': string } }
  ? { cookies: Cookie[] }
  : { cookies?: never };
/** Another server's status and JSON text, for an operation marked `x-passthrough`. */
type Passthrough<Id extends OperationId> = (typeof table)[Id] extends { passthrough: true }
  ? { status: number; raw: string }
  : never;

/** One of the operation's successes. `version` becomes the ETag. To refuse, throw a Problem. */
export type Reply<Id extends OperationId> =
  | Passthrough<Id>
  | {
      [Status in keyof Responses<Id> & Success]: { status: Status } & BodyOf<Responses<Id>[Status]> &
        VersionOf<Responses<Id>[Status]> &
        LocationOf<Responses<Id>[Status]> &
        CookiesOf<Responses<Id>[Status]>;
    }[keyof Responses<Id> & Success];

export type HandlersOf<Hub> = {
  [Id in OperationId]: (request: Request<Id>, hub: Hub) => Reply<Id> | Promise<Reply<Id>>;
};
