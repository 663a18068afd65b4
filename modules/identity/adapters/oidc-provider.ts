// The relying party's side of OpenID Connect. Every failure leaves as a SignInFailure.
import * as client from 'openid-client';
import type { CustomFetch } from 'openid-client';
import type { Destinations } from '../../../platform/adapters/outbound/destinations.ts';
import { isLoopback } from '../../../platform/adapters/outbound/hosts.ts';
import { exchange } from '../../../platform/adapters/outbound/http.ts';
import { MIB } from '../../../platform/domain/quantity.ts';
import { messageOf } from '../../../platform/domain/text.ts';
import { claimAt, SignInFailure, type ClaimNames, type Claims } from '../domain/identity.ts';

export interface ProviderSettings {
  issuer: string;
  clientId: string;
  /** Without one the hub is a public client. */
  clientSecret?: string;
  scopes: string[];
  claims: ClaimNames;
  /** Some providers issue a refresh token only with `prompt=consent`. It locks out people who may not consent. */
  promptConsent?: boolean;
  /** PEM text. */
  ca?: string;
}

/** What ties the provider's answer to the request that the hub made. */
export interface Checks {
  expectedState: string;
  expectedNonce: string;
  pkceCodeVerifier: string;
}

export interface Grant {
  subject: string;
  claims: Claims;
  refreshToken?: string;
  /** As Google does, the provider may give a refresh token at a person's first sign-in only. */
  issuesOnce: boolean;
}

type Tokens = client.TokenEndpointResponse & client.TokenEndpointResponseHelpers;

const OFFLINE = 'offline_access';
const DISCOVERY_LIFETIME_MS = 3_600_000;
const LIMITS = { timeout: 10, maxBytes: MIB };

const FAILURES = new Map<string, SignInFailure['code']>([
  ['access_denied', 'oidc_denied'],
  ['server_error', 'oidc_unavailable'],
  ['temporarily_unavailable', 'oidc_unavailable'],
]);

export class Provider {
  readonly #settings: ProviderSettings;
  readonly #fetch: client.CustomFetch;
  #discovered?: { configuration: client.Configuration; until: number };

  constructor(settings: ProviderSettings, destinations: Destinations) {
    this.#settings = settings;
    this.#fetch = fetchThrough(destinations, settings.ca);
  }

  start(redirectUri: string): Promise<{ url: string; checks: Checks }> {
    return this.#using(async (configuration) => {
      const { scopes, promptConsent } = this.#settings;
      const byAccessType = this.#usesAccessType(configuration);
      const checks = {
        expectedState: client.randomState(),
        expectedNonce: client.randomNonce(),
        pkceCodeVerifier: client.randomPKCECodeVerifier(),
      };
      const url = client.buildAuthorizationUrl(configuration, {
        redirect_uri: redirectUri,
        scope: scopes.filter((scope) => !byAccessType || scope !== OFFLINE).join(' '),
        state: checks.expectedState,
        nonce: checks.expectedNonce,
        code_challenge: await client.calculatePKCECodeChallenge(checks.pkceCodeVerifier),
        code_challenge_method: 'S256',
      });
      if (byAccessType) url.searchParams.set('access_type', 'offline');
      if (promptConsent) url.searchParams.set('prompt', 'consent');
      return { url: url.href, checks };
    });
  }

  /** `callback` is the redirect URI with the parameters that the browser brought. */
  finish(callback: URL, checks: Checks): Promise<Grant> {
    return this.#using(async (configuration) => {
      const tokens = await client.authorizationCodeGrant(configuration, callback, checks);
      const subject = tokens.claims()?.sub ?? '';
      return {
        subject,
        claims: await this.#claimsOf(configuration, tokens, subject),
        refreshToken: tokens.refresh_token,
        issuesOnce: this.#usesAccessType(configuration),
      };
    });
  }

  /** `keep` gets a new refresh token at once, since the old one may be spent even if the rest fails. */
  async refresh(
    subject: string,
    refreshToken: string,
    keep: (refreshToken: string) => Promise<void>,
  ): Promise<{ claims: Claims; hasIdToken: boolean }> {
    const tokens = await this.#using((configuration) => client.refreshTokenGrant(configuration, refreshToken));
    if (tokens.refresh_token) await keep(tokens.refresh_token);
    if ((tokens.claims()?.sub ?? subject) !== subject) throw new SignInFailure('oidc_failed', 'The subject changed.');
    const claims = await this.#using((configuration) => this.#claimsOf(configuration, tokens, subject));
    return { claims, hasIdToken: tokens.id_token !== undefined };
  }

  /** Google lists no `offline_access`, refuses it, and wants `access_type=offline`, which others ignore. */
  #usesAccessType(configuration: client.Configuration): boolean {
    const supported = configuration.serverMetadata().scopes_supported;
    return this.#settings.scopes.includes(OFFLINE) && supported?.includes(OFFLINE) === false;
  }

  /** Providers differ in whether they put a claim into the ID token or serve it as user info. */
  async #claimsOf(configuration: client.Configuration, tokens: Tokens, subject: string): Promise<Claims> {
    const claims = tokens.claims() ?? {};
    const { email, groups } = this.#settings.claims;
    const isComplete = [email, groups].every((name) => claimAt(claims, name) !== undefined);
    if (isComplete || !configuration.serverMetadata().userinfo_endpoint) return claims;
    return { ...(await client.fetchUserInfo(configuration, tokens.access_token, subject)), ...claims };
  }

  async #using<T>(work: (configuration: client.Configuration) => Promise<T>): Promise<T> {
    const configuration = await this.#configuration().catch((error: unknown) => {
      throw new SignInFailure('oidc_unavailable', `Discovery at --oidc-issuer failed: ${failureOf(error).message}`);
    });
    return work(configuration).catch((error: unknown) => {
      throw failureOf(error);
    });
  }

  /** Not at start-up, so that the hub and its break-glass user work while the provider is down. */
  async #configuration(): Promise<client.Configuration> {
    if (this.#discovered && this.#discovered.until > Date.now()) return this.#discovered.configuration;
    const { issuer, clientId, clientSecret } = this.#settings;
    const url = new URL(issuer);
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- marked so only to make it stand out
    const plainHttp = url.protocol === 'http:' && isLoopback(url.hostname) ? [client.allowInsecureRequests] : [];
    const configuration = await client.discovery(url, clientId, undefined, authenticationWith(clientSecret), {
      [client.customFetch]: this.#fetch,
      execute: [client.enableNonRepudiationChecks, ...plainHttp],
    });
    this.#discovered = { configuration, until: Date.now() + DISCOVERY_LIFETIME_MS };
    return configuration;
  }
}

/** Basic is the standard's default. */
function authenticationWith(secret: string | undefined): client.ClientAuth {
  if (secret === undefined) return client.None();
  return (server, ...request) => {
    const takesBasic = server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true;
    (takesBasic ? client.ClientSecretBasic : client.ClientSecretPost)(secret)(server, ...request);
  };
}

/** Only messages are passed on: the library's errors also hold the tokens. */
function failureOf(error: unknown): SignInFailure {
  if (error instanceof SignInFailure) return error;
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : undefined;
  if (cause instanceof ProviderUnavailable) return new SignInFailure('oidc_unavailable', cause.message);
  if (error instanceof client.AuthorizationResponseError || error instanceof client.ResponseBodyError) {
    const code = FAILURES.get(error.error);
    return new SignInFailure(code ?? 'oidc_failed', `The provider answered ${error.error.slice(0, 64)}.`);
  }
  return new SignInFailure('oidc_failed', [error, cause].filter(Boolean).map(messageOf).join(': '));
}

/** The provider said neither yes nor no. */
class ProviderUnavailable extends Error {}

/** Makes the library's calls obey the hub's rules for outbound traffic, also to URLs that discovery names. */
function fetchThrough(destinations: Destinations, ca: string | undefined): CustomFetch {
  return async (target, { method, headers, body: form }) => {
    const url = new URL(target);
    const body = form instanceof URLSearchParams ? form.toString() : undefined;
    const reply = await exchange(destinations, { url, method, headers, body, tls: { ca }, ...LIMITS }).catch(
      (error: unknown) => {
        throw new ProviderUnavailable(`Cannot reach ${url.host}: ${messageOf(error)}`);
      },
    );
    const { status } = reply;
    if (status >= 500 || status === 429) throw new ProviderUnavailable(`${url.host} answered ${status}.`);
    const replyHeaders = Object.entries(reply.headers).map(([name, value]): [string, string] => [name, String(value)]);
    return new Response(reply.body || null, { status, headers: replyHeaders });
  };
}
