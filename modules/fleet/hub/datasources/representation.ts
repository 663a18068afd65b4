import type { Db } from '../../../../db/database.ts';
import { listBoundClusters, type DatasourceRow } from '../../../../db/fleet/datasources.ts';
import type { Datasource, DatasourceAuthInfo } from '../../../../generated/models.ts';
import { Connection, type ConnectionOptions } from '../../../../platform/adapters/prometheus/connection.ts';
import type { Scope } from '../../../../platform/domain/caller.ts';
import { maskHeaders } from '../../../../platform/domain/secret-headers.ts';
import { formatDuration } from '../../../../platform/domain/time.ts';
import { LOCAL_DATASOURCE } from '../../domain/binding.ts';
import { DEFAULT_MAX_POINTS, DEFAULT_TIMEOUT } from '../../domain/datasource.ts';
import type { FleetHub } from '../context.ts';

type Address = Pick<Datasource, 'url' | 'auth'>;

export async function toDatasource(db: Db, hub: FleetHub, scope: Scope, row: DatasourceRow): Promise<Datasource> {
  const { id, name, settings, version } = row;
  const builtIn = id === LOCAL_DATASOURCE;
  const flags = builtIn ? hub.datasources.localOptions : undefined;
  const timeout = settings.timeout ?? flags?.timeout ?? DEFAULT_TIMEOUT;
  return {
    id,
    name,
    type: settings.type,
    builtIn,
    ...(flags ? addressOfFlags(flags) : storedAddress(row)),
    headers: maskHeaders(settings.headers),
    timeout: Number.isInteger(timeout) ? formatDuration(timeout) : `${timeout}s`,
    maxPoints: settings.maxPoints ?? DEFAULT_MAX_POINTS,
    usedBy: await listBoundClusters(db, scope, id),
    version,
    createdAt: row.created_at.toISOString(),
    createdBy: row.created_by,
    updatedAt: row.updated_at.toISOString(),
    updatedBy: row.updated_by,
  };
}

function storedAddress({ settings: { url, auth }, sealed_secrets }: DatasourceRow): Address {
  const info: DatasourceAuthInfo = {
    type: auth.type,
    username: auth.username,
    sigv4: auth.sigv4,
    secretConfigured: sealed_secrets !== null,
    caConfigured: auth.caCert !== undefined,
    clientCertConfigured: auth.clientCert !== undefined,
    insecureSkipVerify: auth.insecureSkipVerify ?? false,
  };
  return { url, auth: info };
}

export function addressOfFlags(options: ConnectionOptions): Address {
  const { url, bearerToken, basicAuth, sign, tls = {} } = options;
  const hasPassword = Boolean(basicAuth ?? (url.username || url.password));
  const type = bearerToken ? 'bearer' : hasPassword ? 'basic' : tls.key ? 'mtls' : 'none';
  const info: DatasourceAuthInfo = {
    type: sign?.type ?? type,
    secretConfigured: type !== 'none',
    caConfigured: Boolean(tls.ca),
    clientCertConfigured: Boolean(tls.cert),
    insecureSkipVerify: tls.insecureSkipVerify ?? false,
  };
  return { url: new Connection(options).displayUrl, auth: info };
}
