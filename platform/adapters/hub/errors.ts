import { SetupError } from '../../domain/problem.ts';
import { onOneLine, shorten } from '../../domain/text.ts';
import type { OutboundError } from '../outbound/http.ts';

const MAX_DETAIL_LENGTH = 1000;
const CHECK_THE_URL = "Check that the URL is the hub's, and that a proxy in front of it passes API calls on.";

const OUTBOUND_FIXES: Record<OutboundError['kind'], string> = {
  refused: 'Give the hub another address.',
  timeout: 'Check that the hub is running and can be reached from here.',
  network: 'Check the URL, and that the hub is running and can be reached from here.',
  'too-large': CHECK_THE_URL,
};

/** A call to the hub failed. The message names the cause and the fix, and never holds the token. */
export class HubError extends SetupError {
  /** 0 when no answer came. */
  readonly status: number;
  /** The stable name of the problem. Absent when something other than the hub answered. */
  readonly code?: string;
  /** What the hub said, without the advice about tokens. */
  readonly detail?: string;

  constructor(status: number, message: string, code?: string, detail?: string) {
    super(message);
    this.status = status;
    this.code = code;
    this.detail = detail;
  }
}

export function unreachable(url: string, { kind, message }: OutboundError): HubError {
  const fix = /certificate/i.test(message)
    ? "Check the URL, and give the authority that signed the hub's certificate with --hub-ca."
    : OUTBOUND_FIXES[kind];
  return new HubError(0, `Could not reach the hub at ${url}: ${message}. ${fix}`);
}

export function notTheHub(status: number): HubError {
  return new HubError(status, `The answer (HTTP ${status}) does not come from the hub's API. ${fixForProxy(status)}`);
}

/** `body` is the reply as JSON, or else its text. */
export function refusal(status: number, body: unknown): HubError {
  const { code, detail } = (body ?? {}) as Record<string, unknown>;
  if (typeof code !== 'string' || typeof detail !== 'string') return notTheHub(status);
  const said = shorten(onOneLine(detail), MAX_DETAIL_LENGTH);
  return new HubError(
    status,
    `The hub answered ${status} (${code}): ${said}${code === 'credential_suspended' ? '' : fixForHub(status)}`,
    code,
    said,
  );
}

/** The hub's own detail says what to do about a request, but not about the setup behind it. */
function fixForHub(status: number): string {
  if (status === 401) return ' Check that the token comes from this hub and is not revoked.';
  if (status === 403) return ' Use a token whose role and cluster allow this.';
  return status >= 500 ? " Try again, and see the hub's log if it lasts." : '';
}

function fixForProxy(status: number): string {
  if (status >= 300 && status < 400) return 'Redirects are not followed: give the final URL, perhaps with https.';
  return status >= 500 ? 'A proxy may have lost the hub: check that it is running.' : CHECK_THE_URL;
}
