import { Provider } from '../adapters/oidc-provider.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import type { Hub } from '../../../platform/hub/hub.ts';
import type { OidcOptions } from './options.ts';

const providers = new WeakMap<Hub, Provider>();

export function oidcOptionsOf({ options }: Hub): OidcOptions {
  if (options.access?.oidc) return options.access.oidc;
  throw new Problem(404, 'not_found', 'The hub has no identity provider. Start it with --oidc-issuer.');
}

export function providerOf(hub: Hub): Provider {
  const provider = providers.get(hub) ?? new Provider(oidcOptionsOf(hub), hub.destinations);
  providers.set(hub, provider);
  return provider;
}
