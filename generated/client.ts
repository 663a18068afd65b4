// Generated from openapi.yaml and crds/ by `make generate`. Do not edit.

import createClient, { type Client, type ClientOptions } from 'openapi-fetch';
import type { paths } from './schema.ts';

export type * from './models.ts';
export type HubClient = Client<paths>;

export function createHubClient(options: ClientOptions & { baseUrl: string; token?: string }): HubClient {
  const { token, ...clientOptions } = options;
  const client = createClient<paths>(clientOptions);
  if (token) client.use({ onRequest: ({ request }) => request.headers.set('Authorization', `Bearer ${token}`) });
  return client;
}
