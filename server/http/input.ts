// Reads a request's body, and refuses what no schema could make safe to store.
import express, { type Request, type RequestHandler, type Response } from 'express';
import { Problem } from '../../domain/problem.ts';
import { MIB } from '../../domain/quantity.ts';
import type { OperationId } from '../../generated/operations.ts';
import { invalidField } from './validation.ts';

interface BodyLimit {
  bytes: number;
  text: string;
}

const BODY_LIMIT: BodyLimit = { bytes: 8 * MIB, text: '8 MiB' };
/** So that a stranger cannot make the hub hold much. */
const ANONYMOUS_LIMIT: BodyLimit = { bytes: 64 * 1024, text: '64 KiB' };
const MAX_DEPTH = 32;
/** PostgreSQL can store neither a NUL nor half of a surrogate pair. */
const UNSTORABLE = /[\0\p{Cs}]/u;

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\[]{}');

// Whatever the Content-Type says, so that a plain `curl -d` works.
const type = (): boolean => true;
const parseJson = express.json({ limit: BODY_LIMIT.bytes, type, verify: refuseDeepNesting });
const parseAnonymousJson = express.json({ limit: ANONYMOUS_LIMIT.bytes, type });
const parseForm = express.urlencoded({ limit: BODY_LIMIT.bytes, type });

/** No body reads as an empty object, so that the refusal names the fields that are missing. */
export async function readBody(
  request: Request,
  response: Response,
  { isForm, isAnonymous }: { isForm: boolean; isAnonymous: boolean },
): Promise<object> {
  const failure = isAnonymous
    ? await runParser(parseAnonymousJson, request, response, ANONYMOUS_LIMIT)
    : await runParser(isForm ? parseForm : parseJson, request, response, BODY_LIMIT);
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
  limit: BodyLimit,
): Promise<unknown> {
  const tooLarge = (): Problem => new Problem(413, 'body_too_large', `The body may hold at most ${limit.text}.`);
  if (Number(request.get('Content-Length')) > limit.bytes) throw tooLarge();

  const failure = await new Promise<unknown>((resolve) => {
    parse(request, response, resolve);
  });
  if (failure instanceof Problem) throw failure;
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
  if (depth >= MAX_DEPTH) throw tooDeep();
  const children: unknown[] = Array.isArray(value) ? value : Object.entries(value).flat();
  return children.some((child) => holdsUnstorable(child, depth + 1));
}

/** Before parsing, since 8 MiB of brackets would take hundreds of megabytes as values. */
function refuseDeepNesting(_request: unknown, _response: unknown, json: Buffer): void {
  let depth = 0;
  let isInText = false;
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === BACKSLASH) at++;
    else if (byte === QUOTE) isInText = !isInText;
    else if (isInText) continue;
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
    else if ((byte === OPEN_LIST || byte === OPEN_OBJECT) && ++depth > MAX_DEPTH) throw tooDeep();
  }
}

function tooDeep(): Problem {
  return new Problem(400, 'invalid_json', `The body may be nested at most ${MAX_DEPTH} levels.`);
}
