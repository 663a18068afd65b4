// The config files of `jmp`: finds and reads a ClientConfig where `jmp` looks, and writes new ones.
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { stringify } from 'yaml';
import type { DeviceCredential } from '../../../../generated/models.ts';
import { textAt, valueAt } from '../../../../platform/domain/json-data.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import { LEASE_API_VERSION } from '../../domain/names.ts';
import { readDocuments } from './yaml-file.ts';

const ENDPOINT = /^(?:\[[\da-f:.]+\]|[\w.-]+)(?::\d+)?$/i;
/** `jmp` reads YAML 1.1, and takes a quoted boolean too. */
const TRUE = /^(?:true|yes|on|1)$/i;

export interface ClientConfig {
  /** Where it was found, for messages. */
  source: string;
  namespace: string;
  name: string;
  url: URL;
  token: string;
  /** PEM text. */
  ca?: string;
  insecure: boolean;
  /** Seconds. */
  acquisitionTimeout?: number;
}

export interface ClientChoice {
  path?: string;
  alias?: string;
}

/** Without a choice: the environment, else the current client, else none. */
export function findClientConfig({ path, alias }: ClientChoice, env: NodeJS.ProcessEnv): ClientConfig | undefined {
  if (path !== undefined) return readClientConfig(path, env);
  if (alias === undefined && env.JMP_NAMESPACE && env.JMP_NAME) {
    const metadata = { namespace: env.JMP_NAMESPACE, name: env.JMP_NAME };
    return configOf({ metadata, endpoint: env.JMP_ENDPOINT, token: env.JMP_TOKEN }, 'the JMP_ variables', env);
  }
  const home = env.JMP_CLIENT_CONFIG_HOME || join(env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'jumpstarter');
  const chosen = alias ?? currentAlias(home);
  return chosen === undefined ? undefined : readClientConfig(pathOfAlias(join(home, 'clients'), chosen), env);
}

function currentAlias(home: string): string | undefined {
  const path = join(home, 'config.yaml');
  return existsSync(path) ? textAt(readDocuments(path)[0], 'config', 'current-client') : undefined;
}

function pathOfAlias(folder: string, alias: string): string {
  const path = join(folder, `${alias}.yaml`);
  if (existsSync(path)) return path;
  const files = existsSync(folder) ? readdirSync(folder).filter((file) => file.endsWith('.yaml')) : [];
  const aliases = files.map((file) => basename(file, '.yaml')).sort();
  const fix = aliases.length > 0 ? `Choose from ${listSome(aliases, 20)}.` : 'Name a file with --client-config.';
  throw new SetupError(`There is no ClientConfig ${alias} in ${folder}. ${fix}`);
}

function readClientConfig(path: string, env: NodeJS.ProcessEnv): ClientConfig {
  const [document, ...others] = readDocuments(path);
  if (document === undefined || others.length > 0 || (textAt(document, 'kind') ?? 'ClientConfig') !== 'ClientConfig') {
    throw new SetupError(`${path} must hold one ClientConfig, as "allot client create" prints it.`);
  }
  return configOf(document, path, env);
}

function configOf(document: unknown, source: string, env: NodeJS.ProcessEnv): ClientConfig {
  const required = (...path: string[]): string => {
    const text = textAt(document, ...path)?.trim();
    if (text) return text;
    throw new SetupError(`There is no ${path.join('.')} in ${source}. An admin's "allot client rotate" prints it.`);
  };
  const timeout = Number(textAt(document, 'leases', 'acquisition_timeout'));
  return {
    source,
    namespace: required('metadata', 'namespace'),
    name: required('metadata', 'name'),
    url: urlOf(required('endpoint'), source),
    token: required('token'),
    ca: pemOf(textAt(document, 'tls', 'ca'), source),
    insecure:
      TRUE.test(String(valueAt(document, 'tls', 'insecure'))) ||
      [env.JMP_GRPC_INSECURE, env.JUMPSTARTER_GRPC_INSECURE].includes('1'),
    acquisitionTimeout: timeout > 0 ? timeout : undefined,
  };
}

function urlOf(endpoint: string, source: string): URL {
  const url = `https://${endpoint}`;
  if (ENDPOINT.test(endpoint) && URL.canParse(url)) return new URL(url);
  throw new SetupError(`The endpoint in ${source} must be a host and a port, such as lab.example.com:8082.`);
}

function pemOf(encoded: string | undefined, source: string): string | undefined {
  if (encoded === undefined) return undefined;
  const pem = Buffer.from(encoded, 'base64').toString();
  if (pem.includes('-----BEGIN CERTIFICATE-----')) return pem;
  throw new SetupError(`tls.ca in ${source} must be the base64 of PEM certificates, as "base64 -w0 ca.crt" prints it.`);
}

export interface Identity extends DeviceCredential {
  namespace: string;
  name: string;
}

/** A client imports the classes that an exporter names, so by default only those of driver packages. */
export function clientConfigText(identity: Identity, { allow = ['jumpstarter_driver_*'], unsafe = false }): string {
  return configText('ClientConfig', identity, { drivers: { allow, unsafe } });
}

/** `drivers` has the class of each driver by its name. */
export function exporterConfigText(identity: Identity, drivers: Record<string, string> = {}): string {
  const exported = Object.entries(drivers).map(([name, type]) => [name, { type }] as const);
  return configText('ExporterConfig', identity, {
    // By default `jmp run` quits after five quick failures, which is some seconds without the hub.
    failureDetection: { rapidFailureWindow: 0 },
    export: exported.length > 0 ? Object.fromEntries(exported) : undefined,
  });
}

function configText(kind: string, { namespace, name, endpoint = '', token, ca }: Identity, keys: object): string {
  const tls = { ca: ca === undefined ? undefined : Buffer.from(ca).toString('base64'), insecure: false };
  const config = { apiVersion: LEASE_API_VERSION, kind, metadata: { namespace, name }, endpoint, tls, token, ...keys };
  // `jmp` reads YAML 1.1, in which a name such as `no` needs quotes.
  return stringify(config, { version: '1.1', lineWidth: 0 });
}
