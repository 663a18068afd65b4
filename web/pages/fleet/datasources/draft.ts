// Between a datasource and the fields of its form. A secret or certificate that is left empty stays as it is stored.
import type {
  Datasource,
  DatasourceAuthInput,
  DatasourceAuthType,
  DatasourceInput,
  DatasourceType,
} from '../../../../generated/models.ts';
import { FieldError } from '../../../kit/index.ts';

export interface DatasourceDraft {
  name: string;
  type: DatasourceType;
  url: string;
  authType: DatasourceAuthType;
  token?: string;
  username?: string;
  password?: string;
  region?: string;
  service?: string;
  roleARN?: string;
  caCert?: string;
  clientCert?: string;
  clientKey?: string;
  removesCa?: boolean;
  removesClientCert?: boolean;
  insecureSkipVerify?: boolean;
  /** One `Name: value` on each line. */
  headers?: string;
  timeout?: string;
  maxPoints?: number;
}

export function draftOf(stored: Datasource | undefined): DatasourceDraft {
  if (!stored) return { name: '', type: 'prometheus', url: '', authType: 'none' };
  const { name, type, url, timeout, maxPoints, auth } = stored;
  const { type: authType, username, insecureSkipVerify, sigv4 } = auth;
  const headers = Object.entries(stored.headers)
    .map((header) => header.join(': '))
    .join('\n');
  return { name, type, url, timeout, maxPoints, authType, username, insecureSkipVerify, headers, ...sigv4 };
}

export function inputOf(draft: DatasourceDraft, stored: Datasource | undefined): Omit<DatasourceInput, 'reason'> {
  const { name, type, url, timeout, maxPoints } = draft;
  const common = { name: name.trim(), type, url: url.trim(), timeout: timeout?.trim() || undefined, maxPoints };
  return stored?.builtIn ? common : { ...common, auth: authOf(draft), headers: parseHeaders(draft.headers) };
}

function authOf(draft: DatasourceDraft): DatasourceAuthInput {
  const { authType: type, token, username, password, region = '', service, roleARN } = draft;
  const credentials: Record<DatasourceAuthType, Partial<DatasourceAuthInput>> = {
    none: {},
    mtls: {},
    google: {},
    azure: {},
    bearer: { token: token?.trim() || undefined },
    basic: { username, password: password || undefined },
    sigv4: { sigv4: { region, service: service || undefined, roleARN: roleARN || undefined } },
  };
  return { type, ...credentials[type], tls: tlsOf(draft) };
}

function tlsOf(draft: DatasourceDraft): DatasourceAuthInput['tls'] {
  const { caCert, clientCert, clientKey, removesCa, removesClientCert, insecureSkipVerify } = draft;
  const client = removesClientCert
    ? { clientCert: '' }
    : { clientCert: clientCert || undefined, clientKey: clientKey || undefined };
  return { caCert: removesCa ? '' : caCert || undefined, ...client, insecureSkipVerify };
}

function parseHeaders(text = ''): Record<string, string> {
  const headers = new Map<string, string>();
  for (const line of text.split('\n').filter((one) => one.trim())) {
    const [, name, value = ''] = /^\s*([^:\s]+)\s*:(.*)$/.exec(line) ?? [];
    if (!name) throw new FieldError('headers', 'Write each header on a line of its own, as Name: value.');
    if (headers.has(name)) throw new FieldError('headers', `${name} is there twice.`);
    headers.set(name, value.trim());
  }
  return Object.fromEntries(headers);
}
