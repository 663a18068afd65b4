// Which namespace a command is about, on which hub, and as whom.
import { rootCertificates } from 'node:tls';
import {
  bodyOf,
  connectToHub,
  HubError,
  type HubClient,
  type HubOptions,
} from '../../../platform/adapters/hub/client.ts';
import { findLogin } from '../../../platform/adapters/hub/logins.ts';
import { readFileOption, UsageError } from '../../../platform/cli/arguments.ts';
import { addressOf, withHub } from '../../../platform/cli/connection.ts';
import type { HubFlags } from '../../../platform/cli/options.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { listSome } from '../../../platform/domain/text.ts';
import { findClientConfig, type ClientConfig } from '../adapters/jumpstarter/config-files.ts';
import type { LeaseFlags, NamespaceFlags } from './options.ts';

export interface Lab {
  hub: HubClient;
  namespace: string;
  /** Absent on the signed-in hub. */
  config?: ClientConfig;
}

/** On the signed-in hub. */
export function withNamespace<T>(flags: NamespaceFlags, work: (lab: Lab) => Promise<T>): Promise<T> {
  return withHub(flags, async (hub) => work({ hub, namespace: flags.namespace ?? (await onlyNamespace(hub)) }));
}

/** With a ClientConfig where there is one, and otherwise on the signed-in hub. */
export async function withLab<T>(flags: LeaseFlags & { as?: string }, work: (lab: Lab) => Promise<T>): Promise<T> {
  const config = configFor(flags);
  if (!config) {
    if (flags.url ?? findLogin()) return withNamespace(flags, work);
    throw new UsageError(
      'Say who you are: give --client-config FILE, or run "jmp config client use" or "allot login".',
    );
  }
  const { namespace, source } = config;
  if ((flags.namespace ?? namespace) !== namespace) {
    throw new UsageError(`The client in ${source} belongs to the namespace ${namespace}. Leave out --namespace.`);
  }
  try {
    return await work({ hub: connectToHub(optionsFor(config, flags.typed)), namespace, config });
  } catch (error) {
    if (!(error instanceof HubError)) throw error;
    const isAboutRequest = error.detail !== undefined && error.status !== 401 && error.status < 500;
    throw new SetupError(isAboutRequest ? reasonOf(error) : `${error.message} The client comes from ${source}.`);
  }
}

/** What the hub said, without the advice about API tokens. */
export function reasonOf({ detail, code, message }: HubError): string {
  return detail === undefined ? message : `${detail} (${code ?? ''})`;
}

function configFor(flags: LeaseFlags & { as?: string }): ClientConfig | undefined {
  const { clientConfig: path, client: alias, namespace } = flags;
  const isSignedIn = (): boolean => Boolean(process.env.ALLOT_TOKEN) || findLogin() !== undefined;
  const wantsHub = flags.as !== undefined || ((path ?? alias) === undefined && namespace !== undefined && isSignedIn());
  return wantsHub ? undefined : findClientConfig({ path, alias }, process.env);
}

function optionsFor({ url, token, ca, insecure }: ClientConfig, typed: HubFlags): HubOptions {
  if (typed.url === undefined) {
    return { url, token, insecure, ca: typed.hubCa === undefined ? ca : readFileOption('--hub-ca', typed.hubCa) };
  }
  const address = addressOf(typed);
  // Another address may have the same certificate as the endpoint, or a public one.
  return { url: new URL(address.url), token, insecure, ca: address.ca ?? (ca && [ca, ...rootCertificates].join('\n')) };
}

async function onlyNamespace(hub: HubClient): Promise<string> {
  const outcome = await hub.GET('/v1/namespaces');
  // A Client's token may not list them.
  const names = outcome.response.status === 403 ? [] : (await bodyOf(outcome)).items.map(({ name }) => name);
  if (names[0] && names.length === 1) return names[0];
  throw new UsageError(`Say which namespace with -n${names.length > 0 ? `: ${listSome(names, 20)}` : ''}.`);
}

export function pathTo({ namespace }: Lab, name: string): { namespace: string; name: string } {
  return { namespace, name: pathSegment(name) };
}

/** A name goes into a path, where an empty one or `..` would lead to another route. */
export function pathSegment(name: string): string {
  if (/^[a-z\d]/i.test(name)) return name;
  throw new UsageError('A name starts with a letter or a digit.');
}

export function leaseName(given: string | undefined): string {
  const name = given ?? process.env.JMP_LEASE;
  if (name) return name;
  throw new UsageError('Name the lease, or set JMP_LEASE.');
}
