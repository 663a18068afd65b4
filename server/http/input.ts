// Reads a request's body, and refuses what no schema could make safe to store.
import express, { type Request, type RequestHandler, type Response } from 'express';
import { Problem } from '../../domain/problem.ts';
import { MIB } from '../../domain/quantity.ts';
import type { OperationId } from '../../generated/operations.ts';
import { invalidField } from './validation.ts';

const BODY_LIMIT = { bytes: 8 * MIB, text: '8 MiB' };
const MAX_DEPTH = 32;
/** PostgreSQL can store neither a NUL nor half of a surrogate pair. */
const UNSTORABLE = /[\0\p{Cs}]/u;

// Whatever the Content-Type says, so that a plain `curl -d` works.
const parseJson: RequestHandler = express.json({ limit: BODY_LIMIT.bytes, type: () => true });
const parseForm: RequestHandler = express.urlencoded({ limit: BODY_LIMIT.bytes, type: () => true });

/** No body reads as an empty object, so that the refusal names the fields that are missing. */
export async function readBody(request: Request, response: Response, isForm: boolean): Promise<object> {
  const failure = await runParser(isForm ? parseForm : parseJson, request, response, BODY_LIMIT);
  if (failure && isForm) throw new Problem(400, 'invalid_request', 'The body must be a URL-encoded form.');
  const body: unknown = request.body ?? {};
  // The parser's own message quotes the body, which may hold a secret.
  if (failure || typeof body !== 'object' || body === null || Array.isArray(body)) {
    throw new Problem(400, 'invalid_json', 'The body must be one JSON object.');
  }
  return body;
}

/** Fills `request.body`, and returns the parser's failure if there is one that is not about size or encoding. */
export async function runParser(
  parse: RequestHandler,
  request: Request,
  response: Response,
  limit: { bytes: number; text: string },
): Promise<unknown> {
  const tooLarge = (): Problem => new Problem(413, 'body_too_large', `The body may hold at most ${limit.text}.`);
  if (Number(request.get('Content-Length')) > limit.bytes) throw tooLarge();

  const failure = await new Promise<unknown>((resolve) => {
    parse(request, response, resolve);
  });
  const { status } = (failure ?? {}) as { status?: number };
  if (status === 413) throw tooLarge();
  if (status === 415) throw new Problem(415, 'unsupported_encoding', 'Send the body as UTF-8, plain or gzipped.');
  return failure;
}

/** In lower case, and without parameters such as the charset. */
export function contentTypeOf(request: Request): string {
  return (request.get('Content-Type') ?? '').replace(/;.*/, '').trim().toLowerCase();
}

export function refuseUnstorableText(operationId: OperationId, fields: object): void {
  for (const [name, value] of Object.entries(fields)) {
    if (holdsUnstorable(name, 1) || holdsUnstorable(value, 1)) {
      throw invalidField(operationId, [name.slice(0, 64)], 'holds a NUL character or broken Unicode. Remove it');
    }
  }
}

function holdsUnstorable(value: unknown, depth: number): boolean {
  if (typeof value === 'string') return UNSTORABLE.test(value);
  if (typeof value !== 'object' || value === null) return false;
  if (depth >= MAX_DEPTH) throw new Problem(400, 'invalid_json', `The body may be nested at most ${MAX_DEPTH} levels.`);
  const children: unknown[] = Array.isArray(value) ? value : Object.entries(value).flat();
  return children.some((child) => holdsUnstorable(child, depth + 1));
}
