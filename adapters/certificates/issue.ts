import { KeyObject, webcrypto } from 'node:crypto';
import { isIP } from 'node:net';
import { toDate } from '../../domain/time.ts';
import type { KeyPair } from './inspect.ts';

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };

/**
 * A serving certificate under an authority of its own. The authority's key is thrown away, so nothing else can ever be
 * signed with it.
 */
export async function issueCertificate(
  hosts: string[],
  validity: { from: number; until: number },
): Promise<KeyPair & { authority: string }> {
  // Most starts find a certificate and never need the library, which wants this polyfill loaded first.
  await import('reflect-metadata');
  const x509 = await import('@peculiar/x509');
  const newKeys = (): Promise<webcrypto.CryptoKeyPair> =>
    webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
  const [authorityKeys, servingKeys] = await Promise.all([newKeys(), newKeys()]);
  const common = { notBefore: toDate(validity.from), notAfter: toDate(validity.until), signingAlgorithm: ALGORITHM };

  const authority = await x509.X509CertificateGenerator.createSelfSigned({
    ...common,
    name: `CN=Allot authority ${validity.from}`,
    keys: authorityKeys,
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
      await x509.SubjectKeyIdentifierExtension.create(authorityKeys.publicKey),
    ],
  });
  const serving = await x509.X509CertificateGenerator.create({
    ...common,
    subject: 'CN=Allot',
    issuer: authority.subject,
    publicKey: servingKeys.publicKey,
    signingKey: authorityKeys.privateKey,
    extensions: [
      new x509.BasicConstraintsExtension(false, undefined, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.digitalSignature, true),
      new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
      new x509.SubjectAlternativeNameExtension(hosts.map((value) => ({ type: isIP(value) ? 'ip' : 'dns', value }))),
      await x509.AuthorityKeyIdentifierExtension.create(authorityKeys.publicKey),
    ],
  });
  return {
    authority: `${authority.toString('pem')}\n`,
    cert: `${serving.toString('pem')}\n`,
    key: KeyObject.from(servingKeys.privateKey).export({ type: 'pkcs8', format: 'pem' }).toString(),
  };
}
