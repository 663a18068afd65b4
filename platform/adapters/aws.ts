// What all clients of the AWS SDK share. Credentials come from the SDK's usual chain.
// The SDK is large and most hubs never need it, so each adapter loads its part on first use.
import type { S3ClientConfig } from '@aws-sdk/client-s3';
import { SourceError } from '../domain/problem.ts';
import { messageOf } from '../domain/text.ts';
import { MINUTE } from '../domain/time.ts';
import { awsRequestHandler } from './outbound/aws-handler.ts';
import { DestinationRefused, type Destinations } from './outbound/destinations.ts';

/** With the SDK's backoff, which waits longer after throttling. */
const ATTEMPTS = 5;
const LONGEST_SILENCE = 2 * MINUTE;

export interface AwsAccess {
  destinations: Destinations;
  /** Replaces the address of every service. */
  endpoint?: string;
  signal?: AbortSignal;
}

type ClientConfig = Pick<S3ClientConfig, 'maxAttempts' | 'requestHandler' | 'credentials'> & {
  region: string;
  endpoint?: string;
};

export async function clientConfig({ destinations, endpoint }: AwsAccess, region: string): Promise<ClientConfig> {
  const { fromNodeProviderChain } = await import('@aws-sdk/credential-providers');
  const requestHandler = awsRequestHandler(destinations, LONGEST_SILENCE);
  // STS and SSO are called with this handler too. The SDK asks for instance and container credentials directly.
  const credentials = fromNodeProviderChain({ clientConfig: { requestHandler } });
  return { region, endpoint, maxAttempts: ATTEMPTS, requestHandler, credentials };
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
