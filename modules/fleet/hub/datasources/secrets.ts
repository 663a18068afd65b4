import type { DatasourceRow } from '../../../../db/fleet/datasources.ts';
import { hasSecrets, type DatasourceSecrets } from '../../domain/datasource.ts';
import type { Secrets } from '../../../../platform/hub/secrets.ts';

/** The URL is part of the context, so that even an edit of the database cannot lead a secret elsewhere. */
export function datasourceContext(id: string, url: string): string {
  return `datasource ${id} at ${url}`;
}

export function sealSecrets(
  keys: Secrets,
  { id, url }: { id: string; url: string },
  secrets: DatasourceSecrets,
): string | null {
  return hasSecrets(secrets) ? keys.seal(JSON.stringify(secrets), datasourceContext(id, url)) : null;
}

/** Throws an UnreadableSecret when they were sealed with another key. */
export function openSecrets(keys: Secrets, { id, settings, sealed_secrets: sealed }: DatasourceRow): DatasourceSecrets {
  return sealed === null
    ? {}
    : (JSON.parse(keys.open(sealed, datasourceContext(id, settings.url))) as DatasourceSecrets);
}
