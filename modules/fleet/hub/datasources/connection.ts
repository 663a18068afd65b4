import type { ConnectionOptions } from '../../../../platform/adapters/prometheus/connection.ts';
import { sigV4Signer } from '../../../../platform/adapters/prometheus/sigv4.ts';
import { DEFAULT_TIMEOUT, type Definition } from '../../domain/datasource.ts';

/** Queries at once, for each datasource on each replica. */
const CONCURRENCY = 4;

export function connectionOf({ name, settings, secrets }: Definition): ConnectionOptions {
  const { auth, headers, timeout = DEFAULT_TIMEOUT, maxPoints } = settings;
  const { token, password, clientKey } = secrets;
  return {
    url: new URL(settings.url),
    bearerToken: token === undefined ? undefined : () => token,
    basicAuth: password && `${auth.username ?? ''}:${password}`,
    sign: auth.sigv4 && sigV4Signer(auth.sigv4),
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
