// Turns what an admin sends into a datasource, or refuses it. No message repeats a value, as any may be a secret.
import type {
  DatasourceAuthInput,
  DatasourceAuthType,
  DatasourceInput,
  DatasourceSigV4,
  DatasourceType,
} from '../../../generated/models.ts';
import { cloudAuthOf } from '../../../platform/domain/managed-stores.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { unmaskHeaders } from '../../../platform/domain/secret-headers.ts';
import { HOUR, parseDuration } from '../../../platform/domain/time.ts';

export const DEFAULT_TIMEOUT = 30;
export const DEFAULT_MAX_POINTS = 11_000;

/** How to sign in, without the secrets. */
export interface Auth {
  type: DatasourceAuthType;
  username?: string;
  sigv4?: Required<Pick<DatasourceSigV4, 'region' | 'service'>> & DatasourceSigV4;
  caCert?: string;
  clientCert?: string;
  insecureSkipVerify?: boolean;
}

export interface DatasourceSettings {
  type: DatasourceType;
  url: string;
  auth: Auth;
  headers: Record<string, string>;
  timeout?: number;
  maxPoints?: number;
}

export interface DatasourceSecrets {
  token?: string;
  password?: string;
  clientKey?: string;
}

export interface Definition {
  name: string;
  settings: DatasourceSettings;
  secrets: DatasourceSecrets;
}

export type DatasourceDraft = Omit<DatasourceInput, 'reason'>;

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]{1,256}$/;
const CREDENTIAL_HEADER = /^(?:(?:proxy-)?authorization|cookie|x-amz-security-token)$/i;
/** `Host` could lead a stored secret to another site behind the same address. */
const TRANSPORT_HEADER =
  /^(?:host|connection|upgrade|expect|te|trailer|transfer-encoding|accept-encoding|content-.*)$/i;
const ROLE_ARN = /^arn:aws[a-z-]*:iam::\d{12}:role\/[\w+=,.@/-]+$/;
const FIELDS_OF_TYPES = [
  ['token', 'bearer'],
  ['username', 'basic'],
  ['password', 'basic'],
  ['sigv4', 'sigv4'],
] as const;

/** `stored` is the datasource that this replaces. */
export function defineDatasource(draft: DatasourceDraft, stored?: Definition): Definition {
  const url = checkedUrl(draft.url);
  const auth: Auth = draft.auth ? authOf(draft.auth, stored?.settings.auth) : { type: 'none' };
  if (auth.clientCert && !/^https:/i.test(url)) throw invalid('url', 'A client certificate needs an https URL.');
  refuseStrayToken(auth, url);
  const kept = stored && isAt(stored, url) ? stored.settings.headers : undefined;
  const headers = unmaskHeaders(checkedHeaders(draft.headers), kept);
  const settings = { type: draft.type, url, auth, headers, ...limitsOf(draft) };
  return { name: draft.name, settings, secrets: secretsOf(draft, settings, stored) };
}

export function limitsOf({
  timeout: text,
  maxPoints,
}: DatasourceDraft): Pick<DatasourceSettings, 'timeout' | 'maxPoints'> {
  const timeout = text === undefined ? undefined : (parseDuration(text) ?? NaN);
  if (timeout !== undefined && !(timeout >= 0.1 && timeout <= HOUR)) {
    throw invalid('timeout', 'timeout must be from 100ms to 1h.');
  }
  return { timeout, maxPoints };
}

export function hasSecrets({ token, password, clientKey }: DatasourceSecrets): boolean {
  return Boolean(token ?? password ?? clientKey);
}

export function invalid(field: 'url' | 'auth' | 'headers' | 'timeout', message: string): Problem {
  return new Problem(400, `invalid_${field}`, message);
}

/** The hub's token is good elsewhere too, so whoever may edit a datasource must not be able to collect it. */
function refuseStrayToken({ type, caCert, insecureSkipVerify }: Auth, url: string): void {
  if (type !== 'google' && type !== 'azure') return;
  const host = type === 'google' ? 'monitoring.googleapis.com' : 'NAME.REGION.prometheus.monitor.azure.com';
  if (cloudAuthOf(new URL(url)) !== type) throw invalid('url', `Type ${type} sends its token only to https://${host}.`);
  if (caCert ?? insecureSkipVerify) {
    throw invalid('auth', `Type ${type} trusts only the system's authorities. Remove caCert and insecureSkipVerify.`);
  }
}

function isAt({ settings }: Definition, url: string): boolean {
  return new URL(settings.url).href === new URL(url).href;
}

function checkedUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.hash) {
    throw invalid('url', 'url must be an http or https address without a fragment, like https://thanos.example.com.');
  }
  if (url.username || url.password) {
    throw invalid('url', 'Every viewer can read url. Move its user and password to auth, with type basic.');
  }
  return text;
}

function checkedHeaders(headers: Record<string, string> = {}): Record<string, string> {
  const seen = new Set<string>();
  for (const [name, value] of Object.entries(headers)) {
    if (!HEADER_NAME.test(name) || !/^[ -~]*$/.test(value)) {
      throw invalid('headers', 'A header needs a name like X-Scope-OrgID, and a value of printable ASCII.');
    }
    if (CREDENTIAL_HEADER.test(name))
      throw invalid('headers', `Headers are not stored encrypted. Use auth in place of ${name}.`);
    if (TRANSPORT_HEADER.test(name)) throw invalid('headers', `Leave out ${name}, which the hub sets by itself.`);
    if (seen.has(name.toLowerCase())) throw invalid('headers', `${name} is there twice, in different letter case.`);
    seen.add(name.toLowerCase());
  }
  return headers;
}

/** No reply holds the certificates, so one that is left out stays. */
function authOf(input: DatasourceAuthInput, stored: Auth | undefined): Auth {
  const { type, username, sigv4, tls = {} } = input;
  refuseMisfits(input);
  const clientCert = (tls.clientCert ?? (stored?.type === type ? stored.clientCert : '')) || undefined;
  if (!clientCert && (type === 'mtls' || tls.clientKey)) throw invalid('auth', 'auth.tls.clientCert is required.');
  return {
    type,
    username: username || undefined,
    sigv4: sigv4 && sigV4Of(sigv4),
    caCert: (tls.caCert ?? stored?.caCert) || undefined,
    clientCert,
    insecureSkipVerify: tls.insecureSkipVerify || undefined,
  };
}

function sigV4Of({ region, service = 'aps', roleARN }: DatasourceSigV4): Auth['sigv4'] {
  return { region, service, roleARN: roleARN || undefined };
}

function refuseMisfits(input: DatasourceAuthInput): void {
  const { type, token, username = '', sigv4 } = input;
  for (const [field, owner] of FIELDS_OF_TYPES) {
    if (input[field] && type !== owner) throw invalid('auth', `auth.${field} goes with type ${owner}, not ${type}.`);
  }
  if (token && !/^[!-~]+$/.test(token)) {
    throw invalid('auth', 'auth.token must be one word of ASCII, without "Bearer" in front or a line break behind.');
  }
  if (type === 'basic' && !/^[^:]+$/.test(username))
    throw invalid('auth', 'Type basic needs auth.username, without a colon.');
  if (type === 'sigv4' && !sigv4) throw invalid('auth', 'Type sigv4 needs auth.sigv4.region.');
  if (sigv4?.roleARN && !ROLE_ARN.test(sigv4.roleARN)) {
    throw invalid('auth', 'auth.sigv4.roleARN must be like arn:aws:iam::123456789012:role/metrics-reader.');
  }
}

/** Only those that the settings use. A stored one never follows a new URL, or whoever may edit it could collect it. */
function secretsOf(
  { auth: given, clearSecrets }: DatasourceDraft,
  settings: DatasourceSettings,
  stored?: Definition,
): DatasourceSecrets {
  const entered = { token: given?.token, password: given?.password, clientKey: given?.tls?.clientKey };
  const isSameUrl = stored !== undefined && isAt(stored, settings.url);
  const secrets: DatasourceSecrets = {};
  for (const name of secretsUsedBy(settings.auth)) {
    const field = name === 'clientKey' ? 'auth.tls.clientKey' : `auth.${name}`;
    if (entered[name]) secrets[name] = entered[name];
    else if (stored && clearSecrets) continue;
    else if (!stored || !secretsUsedBy(stored.settings.auth).includes(name))
      throw invalid('auth', `${field} is required.`);
    else if (isSameUrl) secrets[name] = stored.secrets[name];
    else if (stored.secrets[name]) {
      const message = `A stored secret is never sent to another URL. Send ${field} again, or set clearSecrets.`;
      throw new Problem(400, 'secret_required', message);
    }
  }
  return secrets;
}

function secretsUsedBy({ type, clientCert }: Auth): (keyof DatasourceSecrets)[] {
  const uses = { token: type === 'bearer', password: type === 'basic', clientKey: clientCert !== undefined };
  return (['token', 'password', 'clientKey'] as const).filter((name) => uses[name]);
}
