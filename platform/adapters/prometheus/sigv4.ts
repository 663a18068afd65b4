// AWS Signature Version 4, as Amazon Managed Service for Prometheus asks for it. The SDK is loaded at the first query.
import { createHash, createHmac } from 'node:crypto';
import type { SignatureV4 } from '@smithy/signature-v4';
import { groupBy } from '../../domain/collections.ts';
import { awsRequestHandler } from '../outbound/aws-handler.ts';
import { Destinations } from '../outbound/destinations.ts';
import type { Signer } from './connection.ts';
import { untilExpiry } from './expiry.ts';

export interface SigV4Options {
  region: string;
  service: string;
  roleARN?: string;
}

/** Seconds, in a call to STS. */
const LONGEST_SILENCE = 10;

export function sigV4Signer(options: SigV4Options): Signer {
  let signature: Promise<SignatureV4> | undefined;
  const sign: Signer['sign'] = async ({ url, method = 'GET', headers, body }) => {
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
  const fix = 'Use Pod Identity, IRSA, a profile or the AWS_* variables, and let that identity assume any role.';
  return { type: 'sigv4', cloud: 'AWS', fix, sign };
}

async function loadSignature({ region, service, roleARN }: SigV4Options): Promise<SignatureV4> {
  const [{ SignatureV4 }, aws] = await Promise.all([
    import('@smithy/signature-v4'),
    import('@aws-sdk/credential-providers'),
  ]);
  const clientConfig = { region, requestHandler: awsRequestHandler(new Destinations(), LONGEST_SILENCE) };
  const own = aws.fromNodeProviderChain({ clientConfig });
  const params = roleARN && { RoleArn: roleARN, RoleSessionName: 'allot' };
  // The SDK keeps its own credentials, but would assume the role again for every query.
  const credentials = params
    ? untilExpiry(aws.fromTemporaryCredentials({ masterCredentials: own, params, clientConfig }))
    : own;
  return new SignatureV4({ region, service, credentials, sha256: Sha256, applyChecksum: false });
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
