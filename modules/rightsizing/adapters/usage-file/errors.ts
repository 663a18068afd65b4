import { SourceError } from '../../../../platform/domain/problem.ts';

const LONGEST_QUOTE = 60;

export function fileError(path: string, message: string): SourceError {
  return new SourceError(`${path}: ${message}`);
}

export function lineError(path: string, line: number, message: string): SourceError {
  return new SourceError(atLine(path, line, message));
}

export function atLine(path: string, line: number, message: string): string {
  return `${path}, line ${line}: ${message}`;
}

/** Text from a file, made short and safe to print on a terminal. */
export function quoted(text: string): string {
  const shown = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text;
  return JSON.stringify(shown).replace(/\p{Cc}/gu, '?');
}
