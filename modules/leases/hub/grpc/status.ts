import { status } from '@grpc/grpc-js';
import { PeerRefusal } from '../../adapters/tunnels/peer.ts';
import { isUnavailable } from '../../../../db/database.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { databaseUnavailable } from '../../../../platform/hub/http/problems.ts';

export interface Outcome {
  code: status;
  details: string;
}

export const OK: Outcome = { code: status.OK, details: '' };

const CODES: Partial<Record<number, status>> = {
  400: status.INVALID_ARGUMENT,
  401: status.UNAUTHENTICATED,
  403: status.PERMISSION_DENIED,
  404: status.NOT_FOUND,
  409: status.FAILED_PRECONDITION,
  412: status.ABORTED,
  413: status.INVALID_ARGUMENT,
  422: status.INVALID_ARGUMENT,
  429: status.RESOURCE_EXHAUSTED,
  499: status.CANCELLED,
  503: status.UNAVAILABLE,
  504: status.DEADLINE_EXCEEDED,
};

const STATUSES = Object.values(status).filter((value) => typeof value === 'number');

/** The text travels in a header, and gRPC clients drop a reply whose headers exceed 8 KiB. */
const LONGEST_DETAILS = 600;

export function outcomeOf(error: unknown, requestId: string): Outcome {
  if (error instanceof Problem) {
    const code = error.code.endsWith('_exists') ? status.ALREADY_EXISTS : CODES[error.status];
    return { code: code ?? status.INTERNAL, details: forJmp(error.message) };
  }
  if (error instanceof PeerRefusal) {
    const code = STATUSES.find((known) => known.valueOf() === error.code);
    return { code: code ?? status.UNKNOWN, details: error.message };
  }
  if (isUnavailable(error)) return outcomeOf(databaseUnavailable(), requestId);
  return { code: status.INTERNAL, details: `The hub failed. Its log has the cause, under request ${requestId}.` };
}

/** On the word "expired" in any error, jmp hides the error and starts an OIDC login. */
function forJmp(message: string): string {
  const characters = Array.from(message.replace(/expired/gi, 'lapsed'));
  const text = characters.slice(0, LONGEST_DETAILS).join('') + (characters.length > LONGEST_DETAILS ? '...' : '');
  // A message that quotes half of a surrogate pair could not be percent-encoded.
  return Buffer.from(text).toString();
}
