// Every column that holds sealed values. A new one belongs here, and needs the triggers of `require_current_key`.
import type { SealedColumn } from '../../../db/secrets-key.ts';
import { grantContext } from '../../../modules/identity/hub/oidc-grants.ts';
import { signInContext } from '../../../modules/identity/hub/oidc-sign-in.ts';
import { refreshTokenContext } from '../../../modules/identity/hub/sessions.ts';
import { datasourceContext } from '../../../modules/fleet/hub/datasources/secrets.ts';
import { deviceTokenContext } from '../../../modules/leases/hub/credentials.ts';
import { channelContext } from '../../../modules/notifications/hub/receivers.ts';
import { kubeconfigContext } from '../../../modules/tenants/hub/kubeconfig.ts';
import { AUTHORITY_CONTEXT } from '../../../modules/leases/hub/tunnels/authority.ts';

export interface Place extends SealedColumn {
  /** What the context is made of, as SQL. */
  fields: Record<string, string>;
  contextOf(row: Record<string, string>): string;
}

function place<Field extends string>(
  table: string,
  column: string,
  fields: Record<Field, string>,
  contextOf: (row: Record<Field, string>) => string,
): Place {
  return { table, column, fields, contextOf };
}

export const PLACES: readonly Place[] = [
  place('datasources', 'sealed_secrets', { id: 'id', url: `settings ->> 'url'` }, ({ id, url }) =>
    datasourceContext(id, url),
  ),
  place('notification_channels', 'sealed_url', { id: 'id' }, ({ id }) => channelContext(id, 'url')),
  place('notification_channels', 'sealed_secret', { id: 'id' }, ({ id }) => channelContext(id, 'secret')),
  place('tenants', 'kubeconfig', { cluster: 'cluster', name: 'name', uid: 'uid' }, kubeconfigContext),
  place('lease_clients', 'token_sealed', { uid: 'uid' }, deviceTokenContext),
  place('lease_exporters', 'token_sealed', { uid: 'uid' }, deviceTokenContext),
  place('grpc_authorities', 'sealed_key', {}, () => AUTHORITY_CONTEXT),
  place('oidc_grants', 'sealed_refresh_token', { issuer: 'issuer', subject: 'subject' }, grantContext),
  place('sessions', 'sealed_refresh_token', { id: 'sha256' }, ({ id }) => refreshTokenContext(id)),
  place('oidc_sign_ins', 'sealed', { id: 'sha256' }, ({ id }) => signInContext(id)),
];
