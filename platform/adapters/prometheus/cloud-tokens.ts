// Access tokens for Google's and Azure's managed Prometheus. Each library is loaded at the first query.
import type { GoogleAuth } from 'google-auth-library';
import type { AccessToken, DefaultAzureCredential } from '@azure/identity';
import { azureScopeOf } from '../../domain/managed-stores.ts';
import type { Signer } from './connection.ts';
import { untilExpiry } from './expiry.ts';

/** With Application Default Credentials. The library keeps a token until it expires. */
export function googleSigner(url: URL): Signer {
  let auth: Promise<GoogleAuth> | undefined;
  const load = async (): Promise<GoogleAuth> =>
    new (await import('./google.bundle.ts')).GoogleAuth({
      scopes: 'https://www.googleapis.com/auth/monitoring.read',
      // Queries name their project themselves. Without one here, the library would search for it.
      projectId: /\/projects\/([^/]+)/.exec(url.pathname)?.[1] ?? '-',
    });
  return {
    type: 'google',
    cloud: 'Google',
    fix: 'Use Workload Identity, GOOGLE_APPLICATION_CREDENTIALS or `gcloud auth application-default login`.',
    async sign({ headers }) {
      const own = await (await (auth ??= load())).getRequestHeaders();
      return { ...headers, ...Object.fromEntries(own) };
    },
  };
}

export function azureSigner(url: URL): Signer {
  let credential: DefaultAzureCredential | undefined;
  const current = untilExpiry(async (): Promise<AccessToken & { expiration: Date }> => {
    // The authority is the operator's own choice, and asking the public cloud about it fails in a private one.
    credential ??= new (await import('./azure.bundle.ts')).DefaultAzureCredential({ disableInstanceDiscovery: true });
    const token = await credential.getToken(azureScopeOf(url));
    return { ...token, expiration: new Date(token.expiresOnTimestamp) };
  });
  return {
    type: 'azure',
    cloud: 'Azure',
    fix: 'Use a workload or managed identity, the AZURE_* variables or `az login`.',
    sign: async ({ headers }) => ({ ...headers, authorization: `Bearer ${(await current()).token}` }),
  };
}
