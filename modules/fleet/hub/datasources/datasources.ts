import { v7 as uuid } from 'uuid';
import * as datasources from '../../../../db/fleet/datasources.ts';
import type { DatasourceContent, DatasourceRow } from '../../../../db/fleet/datasources.ts';
import { requestChecks } from '../../../../db/fleet/readiness/checks.ts';
import type { Edit } from '../../../../db/versioned.ts';
import type { ConfigTarget, Datasource, DatasourceInput } from '../../../../generated/models.ts';
import { EVERYTHING, type Caller, type Scope } from '../../../../platform/domain/caller.ts';
import { isSameJson } from '../../../../platform/domain/kubernetes/json.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { secretHeadersIn } from '../../../../platform/domain/secret-headers.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import { requireVersion } from '../../../../platform/domain/versions.ts';
import { UnreadableSecret } from '../../../../platform/hub/secrets.ts';
import { redactedChanges } from '../../../identity/domain/audit.ts';
import { audited } from '../../../identity/hub/audited.ts';
import { LOCAL_DATASOURCE } from '../../domain/binding.ts';
import { defineDatasource, limitsOf, type DatasourceDraft, type Definition } from '../../domain/datasource.ts';
import type { FleetHub } from '../context.ts';
import { openSecrets, refuseBadCertificates, sealSecrets } from './connection.ts';
import { addressOfFlags, toDatasource } from './representation.ts';

export async function listDatasources(hub: FleetHub, scope: Scope): Promise<Datasource[]> {
  const rows = await datasources.listDatasources(hub.db);
  return Promise.all(rows.map((row) => toDatasource(hub.db, hub, scope, row)));
}

export async function getDatasource(hub: FleetHub, scope: Scope, id: string): Promise<Datasource> {
  return toDatasource(hub.db, hub, scope, await datasources.getDatasource(hub.db, id));
}

export async function findDatasourceByName(hub: FleetHub, name: string): Promise<Datasource | undefined> {
  const row = await datasources.findDatasource(hub.db, { name });
  return row && toDatasource(hub.db, hub, EVERYTHING, row);
}

export async function createDatasource(hub: FleetHub, caller: Caller, input: DatasourceInput): Promise<Datasource> {
  const id = uuid();
  const content = contentOf(hub, id, defineDatasource(input));
  return audited(hub.identity, { caller, reason: input.reason }, async (tx) => {
    const after = await toDatasource(
      tx,
      hub,
      caller.scope,
      await datasources.insertDatasource(tx, caller.actor, id, content),
    );
    return {
      result: after,
      changes: [{ action: 'DatasourceCreated', target: targetOf(after), version: after.version, after }],
    };
  });
}

export async function updateDatasource(
  hub: FleetHub,
  caller: Caller,
  { id, ifMatch }: { id: string; ifMatch: Edit['ifMatch'] },
  input: DatasourceInput,
): Promise<Datasource> {
  const updated = await audited(hub.identity, { caller, reason: input.reason }, async (tx) => {
    const row = await datasources.lockDatasource(tx, id);
    // First, since what the input means depends on the version that it was written for.
    if (typeof ifMatch !== 'symbol') requireVersion(ifMatch, row.version);
    const { stored, next } = redefine(hub, row, input);
    const revision = await datasources.replaceDatasource(
      tx,
      id,
      { actor: caller.actor, ifMatch },
      contentOf(hub, id, next),
    );
    const before = await toDatasource(tx, hub, caller.scope, revision.before);
    const after = await toDatasource(tx, hub, caller.scope, revision.after);

    const secretsChanged = !isSameJson(stored.secrets, next.secrets);
    if (secretsChanged || !isSameJson(stored.settings, next.settings)) {
      for (const cluster of after.usedBy) await hub.extensions.run('onClusterBound', tx, cluster);
      await requestChecks(tx, { ...EVERYTHING, clusters: after.usedBy });
    }
    const notes = { secretsChanged, ...redactedChanges(hiddenOf(stored), hiddenOf(next)) };
    const change = { target: targetOf(after), version: after.version, before, after: { ...after, ...notes } };
    return { result: after, changes: [{ action: 'DatasourceUpdated', ...change }] };
  });
  hub.wakeJobs();
  return updated;
}

/** Whether `updateDatasource` would store anything else than there is, secrets included. */
export async function wouldChangeDatasource(hub: FleetHub, id: string, input: DatasourceDraft): Promise<boolean> {
  const { stored, next } = redefine(hub, await datasources.getDatasource(hub.db, id), input);
  return !isSameJson(stored, next);
}

export function deleteDatasource(
  hub: FleetHub,
  caller: Caller,
  { id, ifMatch }: { id: string; ifMatch: string | undefined },
  reason: string,
): Promise<void> {
  return audited(hub.identity, { caller, reason }, async (tx) => {
    if (id === LOCAL_DATASOURCE) throw new Problem(409, 'builtin', 'local is built in and cannot be removed.');
    const revision = await datasources.deleteDatasource(tx, id, { actor: caller.actor, ifMatch });
    const before = await toDatasource(tx, hub, EVERYTHING, revision.before);
    if (before.usedBy.length > 0) {
      throw new Problem(409, 'datasource_in_use', `Bind ${listSome(before.usedBy)} to another datasource first.`);
    }
    return {
      result: undefined,
      changes: [{ action: 'DatasourceDeleted', target: targetOf(before), version: revision.after.version, before }],
    };
  });
}

function redefine(hub: FleetHub, row: DatasourceRow, draft: DatasourceDraft): { stored: Definition; next: Definition } {
  const stored: Definition = { name: row.name, settings: row.settings, secrets: {} };
  if (row.id === LOCAL_DATASOURCE) {
    refuseChangeOfFlags(hub, row, draft);
    return { stored, next: { ...stored, settings: { ...row.settings, ...limitsOf(draft) } } };
  }
  try {
    stored.secrets = openSecrets(hub.secrets, row);
    return { stored, next: defineDatasource(draft, stored) };
  } catch (error) {
    if (!(error instanceof UnreadableSecret)) throw error;
    // As if it had never had them, so that they are asked for again.
    const auth = { type: 'none', caCert: row.settings.auth.caCert } as const;
    return { stored, next: defineDatasource(draft, { ...stored, settings: { ...row.settings, auth } }) };
  }
}

function refuseChangeOfFlags(
  { datasources: { localOptions } }: FleetHub,
  row: DatasourceRow,
  draft: DatasourceDraft,
): void {
  const flags = localOptions && addressOfFlags(localOptions);
  const { type: authType = flags?.auth.type, ...credentials } = draft.auth ?? {};
  const given = {
    name: draft.name,
    type: draft.type,
    url: draft.url.replace(/\/+$/, ''),
    authType,
    others: Object.keys({ ...credentials, ...draft.headers }).length > 0 || Boolean(draft.clearSecrets),
  };
  if (
    !isSameJson(given, {
      name: row.name,
      type: row.settings.type,
      url: flags?.url,
      authType: flags?.auth.type,
      others: false,
    })
  ) {
    const message =
      'Of local only timeout and maxPoints can change here. Repeat its name, type and url, and set the rest with ' +
      "the hub's --prometheus-* flags.";
    throw new Problem(400, 'builtin', message);
  }
}

function contentOf(hub: FleetHub, id: string, definition: Definition): DatasourceContent {
  refuseBadCertificates(definition);
  const { name, settings, secrets } = definition;
  return { name, settings, sealed_secrets: sealSecrets(hub.secrets, { id, url: settings.url }, secrets) };
}

/** What the API never gives back. */
function hiddenOf({ secrets, settings: { auth, headers } }: Definition): object {
  const ofHeaders = secretHeadersIn(headers).map(([name, value]) => [`headers.${name}`, value] as const);
  return { ...secrets, ...Object.fromEntries(ofHeaders), caCert: auth.caCert, clientCert: auth.clientCert };
}

function targetOf({ id, name }: Datasource): ConfigTarget {
  return { type: 'datasource', id, name };
}
