// AWS Signature Version 4, as Amazon Managed Service for Prometheus asks for it. The SDK is loaded at the first query.
import { createHash, createHmac } from 'node:crypto';
import type { SignatureV4 } from '@smithy/signature-v4';
import { groupBy } from '../../domain/collections.ts';
import { MINUTE } from '../../domain/time.ts';
import { awsRequestHandler } from '../outbound/aws-handler.ts';
import { Destinations } from '../outbound/destinations.ts';
import type { Signer } from './connection.ts';

export interface SigV4Options {
  region: string;
  service: string;
  roleARN?: string;
}

const RENEW_BEFORE = 5 * MINUTE;
/** Seconds, in a call to STS. */
const LONGEST_SILENCE = 10;

export function sigV4Signer(options: SigV4Options): Signer {
  let signature: Promise<SignatureV4> | undefined;
  return async ({ url, method = 'GET', headers, body }) => {
    const parameters = [...groupBy(url.searchParams, ([name]) => name)];
    const signed = await (
      await (signature ??= loadSignature(options))
    ).sign({
      method,
      protocol: url.protocol,
      hostname: url.hostname,
      path: url.pathname,
      query: Object.fromEntries(parameters.map(([name, pairs]) => [name, pairs.map(([, value]) => value)])),
      headers: { ...headers, host: url.host },
      body,
    });
    return signed.headers;
  };
}

async function loadSignature({ region, service, roleARN }: SigV4Options): Promise<SignatureV4> {
  const [{ SignatureV4 }, aws] = await Promise.all([
    import('@smithy/signature-v4'),
    import('@aws-sdk/credential-providers'),
  ]);
  const clientConfig = { region, requestHandler: awsRequestHandler(new Destinations(), LONGEST_SILENCE) };
  const own = aws.fromNodeProviderChain({ clientConfig });
  const params = roleARN && { RoleArn: roleARN, RoleSessionName: 'allot' };
  const credentials = params
    ? untilExpiry(aws.fromTemporaryCredentials({ masterCredentials: own, params, clientConfig }))
    : own;
  return new SignatureV4({ region, service, credentials, sha256: Sha256, applyChecksum: false });
}

/** The SDK keeps the hub's own credentials, but would assume the role again for every query. */
function untilExpiry<T extends { expiration?: Date }>(fetch: () => Promise<T>): () => Promise<T> {
  let current: Promise<T> | undefined;
  let renewAt = 0;
  const renew = async (): Promise<T> => {
    renewAt = Infinity;
    try {
      const credentials = await fetch();
      renewAt = (credentials.expiration?.getTime() ?? Infinity) - RENEW_BEFORE * 1000;
      return credentials;
    } catch (error) {
      renewAt = 0;
      throw error;
    }
  };
  return () => (current = current && Date.now() < renewAt ? current : renew());
}

type Bytes = string | ArrayBuffer | ArrayBufferView;

/** Node's hash, in the shape that the signer takes. With a key it is an HMAC. */
class Sha256 {
  readonly #hash: ReturnType<typeof createHash | typeof createHmac>;

  constructor(key?: Bytes) {
    this.#hash = key === undefined ? createHash('sha256') : createHmac('sha256', bufferOf(key));
  }

  update(data: Bytes): void {
    this.#hash.update(bufferOf(data));
  }

  digest(): Promise<Uint8Array> {
    return Promise.resolve(this.#hash.digest());
  }
}

function bufferOf(data: Bytes): Buffer {
  if (typeof data === 'string') return Buffer.from(data);
  return ArrayBuffer.isView(data) ? Buffer.from(data.buffer, data.byteOffset, data.byteLength) : Buffer.from(data);
}
