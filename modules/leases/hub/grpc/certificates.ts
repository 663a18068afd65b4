import { readFile } from 'node:fs/promises';
import {
  certificateOf,
  certificatesIn,
  expiryOf,
  isValidFor,
  type KeyPair,
} from '../../../../platform/adapters/certificates/inspect.ts';
import { issueUnder } from '../../../../platform/adapters/certificates/issue.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { messageOf } from '../../../../platform/domain/text.ts';
import { DAY, formatTime } from '../../../../platform/domain/time.ts';
import type { CertificateFiles } from '../context.ts';

const LIFETIME = 90 * DAY;
const RENEW_AFTER = 30 * DAY;
/** A bench's clock may be behind. */
const BACKDATE = DAY;

export interface ServedCertificate extends KeyPair {
  /** The PEM that peers must trust. Absent when their system's roots will do. */
  ca?: string;
}

/** Gives the certificate to serve at a time. The text changes only when there is a new one. */
export type CertificateSource = (now: number) => Promise<ServedCertificate>;

export function generatedCertificate(authority: KeyPair, hosts: string[]): CertificateSource {
  let issued: { at: number; pair: KeyPair } | undefined;
  return async (now) => {
    if (!issued || Math.abs(now - issued.at) > RENEW_AFTER) {
      issued = { at: now, pair: await issueUnder(authority, hosts, { from: now - BACKDATE, until: now + LIFETIME }) };
    }
    // With `tls.insecure`, jmp trusts what one handshake shows it. The authority in there covers the other replicas.
    return { cert: issued.pair.cert + authority.cert, key: issued.pair.key, ca: authority.cert };
  };
}

/** Reads the files each time, so that whatever renews them needs no restart of the hub. */
export function suppliedCertificate({ certFile, keyFile, caFile }: CertificateFiles, host: string): CertificateSource {
  return async (now) => {
    const pair = { cert: await read('--grpc-tls-cert', certFile), key: await read('--grpc-tls-key', keyFile) };
    const leaf = certificateOf(pair);
    if (!leaf) throw new SetupError('--grpc-tls-cert and --grpc-tls-key must be a matching PEM certificate and key.');
    if (!isValidFor(leaf, host)) {
      throw new SetupError(
        `--grpc-tls-cert is not valid for ${host}, so jmp would refuse it. ` +
          `Set --grpc-advertise to one of its names: ${leaf.subjectAltName ?? 'it has none'}.`,
      );
    }
    if (expiryOf(leaf) <= now) {
      throw new SetupError(`--grpc-tls-cert expired at ${formatTime(expiryOf(leaf))}, so jmp would refuse it.`);
    }
    return { ...pair, ca: caFile === undefined ? rootOf(pair.cert) : await readAuthorities(caFile) };
  };
}

function rootOf(chain: string): string | undefined {
  return certificatesIn(chain)
    .find((certificate) => certificate.verify(certificate.publicKey))
    ?.toString();
}

/** Only the certificates, because the text goes into every config and the file may hold a key as well. */
async function readAuthorities(file: string): Promise<string> {
  const authorities = certificatesIn(await read('--grpc-tls-ca', file));
  if (authorities.length === 0) throw new SetupError('--grpc-tls-ca holds no PEM certificate.');
  return authorities.map((authority) => authority.toString()).join('');
}

async function read(flag: string, file: string): Promise<string> {
  try {
    return await readFile(file, 'utf8');
  } catch (error) {
    throw new SetupError(`Cannot read ${flag}: ${messageOf(error)}`);
  }
}
