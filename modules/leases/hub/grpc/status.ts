import { isUnavailable } from '../../../../db/database.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { databaseUnavailable } from '../../../../platform/hub/http/problems.ts';
import { PeerRefusal } from '../../adapters/tunnels/peer.ts';

const STATUS_NAMES = [
  'OK',
  'CANCELLED',
  'UNKNOWN',
  'INVALID_ARGUMENT',
  'DEADLINE_EXCEEDED',
  'NOT_FOUND',
  'ALREADY_EXISTS',
  'PERMISSION_DENIED',
  'RESOURCE_EXHAUSTED',
  'FAILED_PRECONDITION',
  'ABORTED',
  'OUT_OF_RANGE',
  'UNIMPLEMENTED',
  'INTERNAL',
  'UNAVAILABLE',
  'DATA_LOSS',
  'UNAUTHENTICATED',
] as const;

export type Status = (typeof STATUS_NAMES)[number];

/** On the wire a status is its place in the list. */
export function numberOf(status: Status): number {
  return STATUS_NAMES.indexOf(status);
}

export interface Outcome {
  code: Status;
  details: string;
}

export const OK: Outcome = { code: 'OK', details: '' };

const CODES: Partial<Record<number, Status>> = {
  400: 'INVALID_ARGUMENT',
  401: 'UNAUTHENTICATED',
  403: 'PERMISSION_DENIED',
  404: 'NOT_FOUND',
  409: 'FAILED_PRECONDITION',
  412: 'ABORTED',
  413: 'INVALID_ARGUMENT',
  422: 'INVALID_ARGUMENT',
  429: 'RESOURCE_EXHAUSTED',
  499: 'CANCELLED',
  501: 'UNIMPLEMENTED',
  503: 'UNAVAILABLE',
  504: 'DEADLINE_EXCEEDED',
};

/** The text travels in a header, and gRPC clients drop a reply whose headers exceed 8 KiB. */
const LONGEST_DETAILS = 600;

export function outcomeOf(error: unknown, requestId: string): Outcome {
  if (error instanceof Problem) {
    const code = error.code.endsWith('_exists') ? 'ALREADY_EXISTS' : CODES[error.status];
    return { code: code ?? 'INTERNAL', details: forJmp(error.message) };
  }
  if (error instanceof PeerRefusal) {
    return { code: STATUS_NAMES[error.code] ?? 'UNKNOWN', details: error.message };
  }
  if (isUnavailable(error)) return outcomeOf(databaseUnavailable(), requestId);
  return { code: 'INTERNAL', details: `The hub failed. Its log has the cause, under request ${requestId}.` };
}

/** On the word "expired" in any error, jmp hides the error and starts an OIDC login. */
function forJmp(message: string): string {
  const characters = Array.from(message.replace(/expired/gi, 'lapsed'));
  const text = characters.slice(0, LONGEST_DETAILS).join('') + (characters.length > LONGEST_DETAILS ? '...' : '');
  // A message that quotes half of a surrogate pair could not be percent-encoded.
  return Buffer.from(text).toString();
}
