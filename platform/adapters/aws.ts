// What all clients of the AWS SDK share. Credentials come from the SDK's usual chain.
// The SDK is large and most hubs never need it, so each adapter loads its part on first use.
import type { NodeHttpHandler } from '@smithy/node-http-handler';
import { SourceError } from '../../modules/rightsizing/domain/sizing/usage-source.ts';
import { messageOf } from '../domain/text.ts';
import { DestinationRefused, type Destinations } from './outbound/destinations.ts';

/** With the SDK's backoff, which waits longer after throttling. */
const ATTEMPTS = 5;
const CONNECT_WITHIN_MS = 10_000;
const LONGEST_SILENCE_MS = 120_000;

export interface AwsAccess {
  destinations: Destinations;
  /** Replaces the address of every service. */
  endpoint?: string;
  signal?: AbortSignal;
}

export async function clientConfig(
  { destinations, endpoint }: AwsAccess,
  region: string,
): Promise<{ region: string; endpoint?: string; maxAttempts: number; requestHandler: NodeHttpHandler }> {
  return { region, endpoint, maxAttempts: ATTEMPTS, requestHandler: await guardedHandler(destinations) };
}

/** Also used by the SDK when it assumes a role, and when S3 sends it to a bucket's own region. */
async function guardedHandler(destinations: Destinations): Promise<NodeHttpHandler> {
  const { NodeHttpHandler } = await import('@smithy/node-http-handler');
  const agent = { keepAlive: true, lookup: destinations.lookup };
  const handler = new NodeHttpHandler({
    httpAgent: agent,
    httpsAgent: agent,
    connectionTimeout: CONNECT_WITHIN_MS,
    socketTimeout: LONGEST_SILENCE_MS,
  });
  const send = handler.handle.bind(handler);
  handler.handle = async (request, options) => {
    destinations.check(new URL(`${request.protocol}//${request.hostname}`));
    return send(request, options);
  };
  return handler;
}

/** Turns a failure into a message for the user. `action` is the name in IAM, such as `s3:GetObject`. */
export async function calling<T>(action: string, { signal }: AwsAccess, call: () => Promise<T>): Promise<T> {
  try {
    return await call();
  } catch (error) {
    signal?.throwIfAborted();
    throw new SourceError(`AWS ${action} failed: ${explain(error, action)}`);
  }
}

function explain(error: unknown, action: string): string {
  const name = error instanceof Error ? error.name : '';
  const said = messageOf(error).slice(0, 300).replace(/\.$/, '');
  if (error instanceof DestinationRefused) return `${said}.`;
  if (name === 'CredentialsProviderError') {
    return 'there are no credentials. Give the process a role, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.';
  }
  // AWS answers these by quoting the request, with its session token.
  if (/Signature|Token|AccessKey|AuthFailure|UnrecognizedClient/.test(name)) {
    return `the credentials were refused (${name}). Check them, and the clock.`;
  }
  if (/AccessDenied|Unauthorized/.test(name)) return `${said}. Allow ${action} in the IAM policy.`;
  if (name === 'PreconditionFailed') return 'the file was replaced while it was being read.';
  return name === 'Error' ? `${said}.` : `${said} (${name}).`;
}
