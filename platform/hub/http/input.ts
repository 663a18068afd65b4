// Refuses input that no schema could make safe to parse or to store.
import type { Request } from 'express';
import { Problem } from '../../domain/problem.ts';
import { invalidField, type DeclaredOperation } from './validation.ts';

const MAX_DEPTH = 32;
/** Twice the longest list in the contract. */
const MAX_MEMBERS = 100_000;
/** Of lists and objects. The largest body has 12 bytes for each, which their fields' names exceed. */
const MAX_CONTAINERS = 700_000;
/** PostgreSQL can store neither a NUL nor half of a surrogate pair. */
const UNSTORABLE = /[\0\p{Cs}]/u;

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/** In lower case, and without parameters such as the charset. */
export function contentTypeOf(request: Request): string {
  return (request.get('Content-Type') ?? '').replace(/;.*/, '').trim().toLowerCase();
}

export function refuseUnstorableText(operation: DeclaredOperation, fields: object): void {
  for (const [name, value] of Object.entries(fields)) {
    if (holdsUnstorable(name, 1) || holdsUnstorable(value, 1)) {
      throw invalidField(operation, [name.slice(0, 64)], 'holds a NUL character or broken Unicode. Remove it');
    }
  }
}

function holdsUnstorable(value: unknown, depth: number): boolean {
  if (typeof value === 'string') return UNSTORABLE.test(value);
  if (typeof value !== 'object' || value === null) return false;
  if (depth >= MAX_DEPTH) throw tooDeep();
  if (Array.isArray(value)) return value.some((item) => holdsUnstorable(item, depth + 1));
  return Object.entries(value).some(([name, child]) => UNSTORABLE.test(name) || holdsUnstorable(child, depth + 1));
}

/** Before parsing, since 8 MiB of brackets would take hundreds of megabytes as values. */
export function refuseCostlyJson(json: Buffer): void {
  const outerCommas: number[] = [];
  let [commas, containers, isInText] = [0, 0, false];
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === BACKSLASH) at++;
    else if (byte === QUOTE) isInText = !isInText;
    else if (isInText) continue;
    else if (byte === COMMA && ++commas >= MAX_MEMBERS) throw tooMany(MAX_MEMBERS, 'items in one list or object');
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) commas = outerCommas.pop() ?? 0;
    else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (outerCommas.push(commas) > MAX_DEPTH) throw tooDeep();
      if (++containers > MAX_CONTAINERS) throw tooMany(MAX_CONTAINERS, 'lists and objects');
      commas = 0;
    }
  }
}

function tooMany(most: number, what: string): Problem {
  return new Problem(413, 'body_too_large', `The body may hold at most ${most} ${what}.`);
}

function tooDeep(): Problem {
  return new Problem(400, 'invalid_json', `The body may be nested at most ${MAX_DEPTH} levels.`);
}
