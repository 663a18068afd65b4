import { Provider } from '../adapters/oidc-provider.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import type { IdentityHub, OidcOptions } from './context.ts';

export function oidcOptionsOf({ options }: IdentityHub): OidcOptions {
  return options.oidc ?? refuse();
}

export function providerOf({ provider }: IdentityHub): Provider {
  return provider ?? refuse();
}

function refuse(): never {
  throw new Problem(404, 'not_found', 'The hub has no identity provider. Start it with --oidc-issuer.');
}
