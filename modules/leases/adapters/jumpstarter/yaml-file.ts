import { readFileSync } from 'node:fs';
import { decodeText } from '../../../../platform/adapters/text.ts';
import { parseDocuments } from '../../../../platform/adapters/yaml/parse.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { messageOf } from '../../../../platform/domain/text.ts';

const STANDARD_INPUT = '-';

/** The documents that are not empty. No message quotes the file, as it may hold a token. */
export function readDocuments(path: string): unknown[] {
  const { documents, unreadable } = parseDocuments(readText(path));
  if (unreadable) throw new SetupError(`Cannot read ${path}: ${unreadable}.`);
  return documents.filter((document) => document !== null);
}

function readText(path: string): string {
  try {
    return decodeText(readFileSync(path === STANDARD_INPUT ? 0 : path));
  } catch (error) {
    throw new SetupError(`Cannot read ${path}: ${messageOf(error)}.`);
  }
}
