import { createPrivateKey, X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';
import { toSeconds } from '../../domain/time.ts';

/** Both in PEM. */
export interface KeyPair {
  cert: string;
  key: string;
}

/** Undefined unless both can be read and belong together. */
export function certificateOf({ cert, key }: KeyPair): X509Certificate | undefined {
  try {
    const certificate = new X509Certificate(cert);
    return certificate.checkPrivateKey(createPrivateKey(key)) ? certificate : undefined;
  } catch {
    return undefined;
  }
}

/** Leaves out what cannot be read. */
export function certificatesIn(bundle: string): X509Certificate[] {
  const blocks = bundle.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [];
  return blocks.flatMap((block) => {
    try {
      return [new X509Certificate(block)];
    } catch {
      return [];
    }
  });
}

export function expiryOf(certificate: X509Certificate): number {
  return toSeconds(new Date(certificate.validTo));
}

export function isValidFor(certificate: X509Certificate, host: string): boolean {
  return (isIP(host) ? certificate.checkIP(host) : certificate.checkHost(host)) !== undefined;
}
