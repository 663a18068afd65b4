// A real OpenID provider on loopback, and just enough of a browser to sign in there.
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';

export const CLIENT = { clientId: 'allot', clientSecret: 'a client secret: with+odd/characters' };

/** `people` holds the claims by subject. Requests for the paths in `failing` are answered with 503. */
export async function listenAsProvider() {
  const server = createServer({ keepAliveTimeout: 0 });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const idp = { issuer, people: new Map(), failing: [], issuesRefreshTokens: true };

  idp.serve = (redirectUri, settings) => {
    const provider = new Provider(issuer, { ...configuration(idp, redirectUri), ...settings });
    const callback = provider.callback();
    server.on('request', (request, response) => {
      const { pathname } = new URL(request.url, issuer);
      if (idp.failing.includes(pathname)) response.writeHead(503).end();
      else if (pathname === '/interaction') void interact(provider, request, response);
      else void callback(request, response);
    });
  };
  idp.stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return idp;
}

function configuration(idp, redirectUri) {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const lifetimes = ['AccessToken', 'Grant', 'IdToken', 'Interaction', 'RefreshToken', 'Session'];
  return {
    clients: [
      {
        client_id: CLIENT.clientId,
        client_secret: CLIENT.clientSecret,
        redirect_uris: [redirectUri],
        grant_types: ['authorization_code', 'refresh_token'],
      },
    ],
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    cookies: { keys: ['a key for tests'] },
    ttl: Object.fromEntries(lifetimes.map((name) => [name, 3600])),
    claims: { email: ['email', 'email_verified'], profile: ['name', 'groups', 'hasgroups'] },
    features: { devInteractions: { enabled: false } },
    interactions: { url: () => '/interaction' },
    pkce: { required: () => true },
    rotateRefreshToken: true,
    issueRefreshToken: () => idp.issuesRefreshTokens,
    findAccount: (_, sub) =>
      idp.people.has(sub) ? { accountId: sub, claims: () => ({ sub, ...idp.people.get(sub) }) } : undefined,
  };
}

/** In place of the provider's pages: the person is named in a header, and without one declines. */
async function interact(provider, request, response) {
  const accountId = request.headers['x-person'];
  if (!accountId) return provider.interactionFinished(request, response, { error: 'access_denied' });
  const grant = new provider.Grant({ accountId, clientId: CLIENT.clientId });
  grant.addOIDCScope((await provider.interactionDetails(request, response)).params.scope);
  const result = { login: { accountId }, consent: { grantId: await grant.save() } };
  return provider.interactionFinished(request, response, result);
}

/** Follows the provider's redirects, and returns the query that it sends the browser back with. */
export async function visit({ issuer }, location, person = '') {
  const cookies = new Map();
  let url = new URL(location);
  while (url.origin === issuer) {
    const cookie = [...cookies].map((pair) => pair.join('=')).join('; ');
    const response = await fetch(url, { redirect: 'manual', headers: { cookie, 'x-person': person } });
    const page = await response.text();
    if (!response.headers.has('location')) throw new Error(`The provider answered ${response.status}: ${page}`);
    for (const line of response.headers.getSetCookie()) cookies.set(.../^(.*?)=([^;]*)/.exec(line).slice(1));
    url = new URL(response.headers.get('location'), url);
  }
  return Object.fromEntries(url.searchParams);
}
