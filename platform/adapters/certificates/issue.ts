import { createPrivateKey, KeyObject, webcrypto } from 'node:crypto';
import { isIP } from 'node:net';
import type * as X509 from '@peculiar/x509';
import { toDate } from '../../domain/time.ts';
import type { KeyPair } from './inspect.ts';

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };

export interface Validity {
  from: number;
  until: number;
}

/**
 * A serving certificate under an authority of its own. The authority's key is thrown away, so nothing else can ever be
 * signed with it.
 */
export async function issueCertificate(hosts: string[], validity: Validity): Promise<KeyPair & { authority: string }> {
  const authority = await createAuthority(validity);
  return { authority: authority.cert, ...(await issueUnder(authority, hosts, validity)) };
}

export async function createAuthority(validity: Validity): Promise<KeyPair> {
  const [x509, keys] = await Promise.all([loadLibrary(), newKeys()]);
  const certificate = await x509.X509CertificateGenerator.createSelfSigned({
    ...termsOf(validity),
    name: `CN=Allot authority ${validity.from}`,
    keys,
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
      await x509.SubjectKeyIdentifierExtension.create(keys.publicKey),
    ],
  });
  return toPem(certificate, keys);
}

/** A serving certificate, signed by an authority from `createAuthority`. */
export async function issueUnder(authority: KeyPair, hosts: string[], validity: Validity): Promise<KeyPair> {
  const [x509, keys] = await Promise.all([loadLibrary(), newKeys()]);
  const issuer = new x509.X509Certificate(authority.cert);
  const issuerKey = createPrivateKey(authority.key).export({ type: 'pkcs8', format: 'der' });
  const certificate = await x509.X509CertificateGenerator.create({
    ...termsOf(validity),
    subject: 'CN=Allot',
    issuer: issuer.subject,
    publicKey: keys.publicKey,
    signingKey: await webcrypto.subtle.importKey('pkcs8', issuerKey, ALGORITHM, false, ['sign']),
    extensions: [
      new x509.BasicConstraintsExtension(false, undefined, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.digitalSignature, true),
      new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
      new x509.SubjectAlternativeNameExtension(hosts.map((value) => ({ type: isIP(value) ? 'ip' : 'dns', value }))),
      await x509.AuthorityKeyIdentifierExtension.create(issuer.publicKey),
    ],
  });
  return toPem(certificate, keys);
}

/** Many starts never need the library, which wants this polyfill loaded first. */
async function loadLibrary(): Promise<typeof X509> {
  await import('reflect-metadata');
  return import('@peculiar/x509');
}

function newKeys(): Promise<webcrypto.CryptoKeyPair> {
  return webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
}

function termsOf({ from, until }: Validity): { notBefore: Date; notAfter: Date; signingAlgorithm: typeof ALGORITHM } {
  return { notBefore: toDate(from), notAfter: toDate(until), signingAlgorithm: ALGORITHM };
}

function toPem(certificate: X509.X509Certificate, { privateKey }: webcrypto.CryptoKeyPair): KeyPair {
  return {
    cert: `${certificate.toString('pem')}\n`,
    key: KeyObject.from(privateKey).export({ type: 'pkcs8', format: 'pem' }).toString(),
  };
}
