import { createPrivateKey, X509Certificate } from 'node:crypto';
import type { DatasourceRow } from '../../../../db/fleet/datasources.ts';
import { azureSigner, googleSigner } from '../../../../platform/adapters/prometheus/cloud-tokens.ts';
import type { ConnectionOptions, Signer } from '../../../../platform/adapters/prometheus/connection.ts';
import { sigV4Signer } from '../../../../platform/adapters/prometheus/sigv4.ts';
import type { Secrets } from '../../../../platform/hub/secrets.ts';
import {
  DEFAULT_TIMEOUT,
  invalid,
  hasSecrets,
  type Definition,
  type DatasourceSecrets,
} from '../../domain/datasource.ts';

/** Queries at once, for each datasource on each replica. */
const CONCURRENCY = 4;

export function connectionOf({ name, settings, secrets }: Definition): ConnectionOptions {
  const { auth, headers, timeout = DEFAULT_TIMEOUT, maxPoints } = settings;
  const { token, password, clientKey } = secrets;
  return {
    url: new URL(settings.url),
    bearerToken: token === undefined ? undefined : () => token,
    basicAuth: password && `${auth.username ?? ''}:${password}`,
    sign: signerOf(settings),
    headers: Object.fromEntries(Object.entries(headers).map(([header, value]) => [header.toLowerCase(), value])),
    tls: {
      ca: auth.caCert,
      cert: clientKey && auth.clientCert,
      key: clientKey,
      insecureSkipVerify: auth.insecureSkipVerify,
    },
    timeout,
    concurrency: CONCURRENCY,
    maxPoints,
    settingNames: { timeout: timeoutOf(name), credentials: `the auth and the headers of the datasource ${name}` },
  };
}

function signerOf({ url, auth }: Definition['settings']): Signer | undefined {
  if (auth.type === 'google') return googleSigner(new URL(url));
  if (auth.type === 'azure') return azureSigner(new URL(url));
  return auth.sigv4 && sigV4Signer(auth.sigv4);
}

/** What an admin has saved goes before the flags. */
export function localConnectionOf(
  { name, settings }: Omit<Definition, 'secrets'>,
  flags: ConnectionOptions,
): ConnectionOptions {
  const { timeout, maxPoints } = settings;
  if (timeout === undefined) return { ...flags, maxPoints };
  return { ...flags, timeout, maxPoints, settingNames: { timeout: timeoutOf(name) } };
}

function timeoutOf(name: string): string {
  return `the timeout of the datasource ${name}`;
}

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

/** The URL is part of the context, so that even an edit of the database cannot lead a secret elsewhere. */
export function datasourceContext(id: string, url: string): string {
  return `datasource ${id} at ${url}`;
}

export function sealSecrets(
  keys: Secrets,
  { id, url }: { id: string; url: string },
  secrets: DatasourceSecrets,
): string | null {
  return hasSecrets(secrets) ? keys.seal(JSON.stringify(secrets), datasourceContext(id, url)) : null;
}

/** Throws an UnreadableSecret when they were sealed with another key. */
export function openSecrets(keys: Secrets, { id, settings, sealed_secrets: sealed }: DatasourceRow): DatasourceSecrets {
  return sealed === null
    ? {}
    : (JSON.parse(keys.open(sealed, datasourceContext(id, settings.url))) as DatasourceSecrets);
}
