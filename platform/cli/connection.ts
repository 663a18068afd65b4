// Which hub a command calls, and as whom.
import { baseUrlOf, bodyOf, connectToHub, HubError, type HubClient } from '../adapters/hub/client.ts';
import { findLogin } from '../adapters/hub/logins.ts';
import { SetupError } from '../domain/problem.ts';
import { listSome } from '../domain/text.ts';
import { readFileOption, urlOption, UsageError } from './arguments.ts';
import type { HubFlags } from './options.ts';

export interface Address {
  url: string;
  ca?: string;
}

export function addressOf({ url: given, hubCa }: HubFlags): Address {
  const url = given
    ? baseUrlOf(urlOption("The hub's address", given, ['http:', 'https:'], 'https://allot.example.com'))
    : findLogin()?.url;
  if (url === undefined)
    throw new UsageError('Say which hub: run "allot login URL", or set ALLOT_URL and ALLOT_TOKEN.');
  return { url, ca: hubCa ? readFileOption('--hub-ca', hubCa) : findLogin(url)?.ca };
}

/** ALLOT_TOKEN wins over a stored login, and a stored login goes only to the hub that it was made for. */
export async function withHub<T>(flags: HubFlags, work: (hub: HubClient) => Promise<T>): Promise<T> {
  const { url, ca } = addressOf(flags);
  const token = process.env.ALLOT_TOKEN;
  if (token) return work(connectToHub({ url: new URL(url), ca, token }));

  const login = findLogin(url);
  if (!login) throw new UsageError(`Not logged in to ${url}. Set ALLOT_TOKEN, or run "allot login ${url}".`);
  try {
    return await work(connectToHub({ ...login, url: new URL(url), ca }));
  } catch (error) {
    if (!(error instanceof HubError) || error.detail === undefined) throw error;
    if (error.code === 'credential_suspended') throw new SetupError(error.detail);
    if (error.status === 401) throw new SetupError(`The login to ${url} has ended. Run "allot login" again.`);
    throw error.status === 403 && login.session ? new SetupError(`${error.detail} (${error.code ?? ''})`) : error;
  }
}

/** Says which clusters there are, which the hub's own refusal does not. */
export async function requireClusters(hub: HubClient, wanted: readonly string[]): Promise<void> {
  const names = await clustersOf(hub);
  const unknown = wanted.find((name) => !names.includes(name));
  if (unknown === undefined) return;
  const others = names.length > 0 ? `Choose from ${listSome(names, 20)}.` : 'Register one with "allot clusters add".';
  throw new SetupError(`There is no cluster ${unknown}. ${others}`);
}

export async function clustersOf(hub: HubClient): Promise<string[]> {
  return (await bodyOf(hub.GET('/v1/clusters'))).items.map(({ name }) => name);
}
