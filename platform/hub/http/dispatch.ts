// openapi-backend matches a request to its operation and dispatches it. It goes through all of an instance's operations
// for each request, which takes a millisecond for the whole contract, so each path has an instance of its own.
import type { NextFunction, Request, RequestHandler, Response } from 'express';
import { OpenAPIBackend, type Context, type Document, type Operation } from 'openapi-backend';
import { groupBy } from '../../domain/collections.ts';
import { Problem } from '../../domain/problem.ts';
import type { DeclaredOperation } from './validation.ts';

export interface Match {
  operation: DeclaredOperation;
  pathParameters: Partial<Record<string, string>>;
}

type Serve = (match: Match, request: Request, response: Response) => Promise<void>;

/** A path that the contract does not have is left to the next handler. */
export function dispatchOperations(contract: OpenAPIBackend, serve: Serve): RequestHandler {
  const operations = contract.getOperations() as (Operation & DeclaredOperation)[];
  const instances = [...groupBy(operations, ({ path }) => path)]
    // Literal paths first, so that /v1/workloads/facets is not taken for an id.
    .sort(([a], [b]) => a.split('{').length - b.split('{').length)
    .map(([path, own]) => ({ template: segmentsOf(path), backend: createBackend(path, own, serve) }));
  const byLength = groupBy(instances, ({ template }) => template.length);

  return (request, response, next) => {
    const { path } = request;
    const segments = segmentsOf(path);
    const fits = (part: string, at: number): boolean => part === segments[at] || part.startsWith('{');
    const instance = byLength.get(segments.length)?.find(({ template }) => template.every(fits));
    if (!instance) {
      next();
      return;
    }
    const method = request.method === 'HEAD' ? 'GET' : request.method;
    // The library spreads this object several times, which is slow in V8 whenever that adds a field.
    const parsed = { method, path, headers: {}, params: {}, query: undefined, cookies: {}, requestBody: undefined };
    instance.backend.handleRequest(parsed, request, response, next).catch(next);
  };
}

function segmentsOf(path: string): string[] {
  return path.replace(/\/$/, '').split('/');
}

/** It sets itself up at its first request. Validation is left to `serve`, since it must follow authorization. */
function createBackend(path: string, operations: (Operation & DeclaredOperation)[], serve: Serve): OpenAPIBackend {
  // Only what routing needs, since the instance copies it for each request.
  const routes = operations.map(({ operationId, method }) => [
    method,
    { operationId, method, path, parameters: [], security: [] },
  ]);
  const definition = { paths: { [path]: Object.fromEntries(routes) as object } } as Document;
  const backend = new OpenAPIBackend({ definition, quick: true, strict: true, validate: false });
  for (const operation of operations) {
    backend.register(operation.operationId, (context: Context, request: Request, response: Response) =>
      serve({ operation, pathParameters: context.request.params as Match['pathParameters'] }, request, response),
    );
  }
  backend.register('methodNotAllowed', (_context: Context, _request: Request, response: Response) => {
    const allowed = operations.map(({ method }) => method.toUpperCase()).join(', ');
    response.set('Allow', allowed);
    throw new Problem(405, 'method_not_allowed', `This path takes ${allowed}.`);
  });
  backend.register('notFound', (_context: Context, _request: Request, _response: Response, next: NextFunction) => {
    next();
  });
  return backend;
}
