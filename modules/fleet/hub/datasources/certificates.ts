import { createPrivateKey, X509Certificate } from 'node:crypto';
import { invalid, type Definition } from '../../domain/datasource.ts';

/** Found now, and not as a failed handshake in the next run. */
export function refuseBadCertificates({ settings: { auth }, secrets: { clientKey } }: Definition): void {
  const { caCert, clientCert } = auth;
  if (caCert) certificateIn('caCert', caCert);
  if (!clientCert) return;
  const certificate = certificateIn('clientCert', clientCert);
  if (!clientKey) return;
  const key = parsed(
    () => createPrivateKey(clientKey),
    'auth.tls.clientKey must be a key in PEM, without a passphrase.',
  );
  if (!certificate.checkPrivateKey(key))
    throw invalid('auth', 'auth.tls.clientKey is not the key of auth.tls.clientCert.');
}

function certificateIn(field: string, pem: string): X509Certificate {
  if (pem.includes('PRIVATE KEY')) {
    throw invalid('auth', `auth.tls.${field} is not stored as a secret. Take the private key out of it.`);
  }
  return parsed(() => new X509Certificate(pem), `auth.tls.${field} must be a certificate in PEM.`);
}

function parsed<T>(parse: () => T, complaint: string): T {
  try {
    return parse();
  } catch {
    throw invalid('auth', complaint);
  }
}
