import type { Db, Transaction } from '../../../db/database.ts';
import { deleteExpired } from '../../../db/retention.ts';
import { listExpired, listUnwarned, markWarned, timeToNextExpiryStep } from '../../../db/tenants/expiry.ts';
import { markTenantDeleted } from '../../../db/tenants/tenants.ts';
import { ANY_VERSION } from '../../../db/versioned.ts';
import { EVERYTHING, SYSTEM } from '../../../platform/domain/caller.ts';
import { unique } from '../../../platform/domain/collections.ts';
import { DAY } from '../../../platform/domain/time.ts';
import { workInLanes, type Lanes } from '../../../platform/hub/lanes.ts';
import { recordChange } from '../../identity/hub/audited.ts';
import { TENANTS_TOPIC, withTenantsOf } from './changing.ts';
import type { TenantsHub } from './context.ts';
import { tenantChange } from './representation.ts';

const DEFAULT_WARNING = DAY;
const PACE = { atOnce: 2, slowAfter: 0.5, againAfter: 1 };
/** Seconds. */
const AFTER_FAILURE = 5;
/** For one whose tenant no agent ever reported. Should it exist after all, it turns up as an orphan. */
const TOMBSTONE_RETENTION = 30 * DAY;

/** Warns of expiries and deletes what has expired. Returns the seconds until there is more to do. */
export async function enforceExpiry(hub: TenantsHub): Promise<number | undefined> {
  const { db } = hub;
  const ahead = hub.options.expiryWarning ?? DEFAULT_WARNING;
  let next: number | undefined;
  const failed = new Set<string>();
  const startDue = async (lanes: Lanes): Promise<void> => {
    // First, so that a time which comes during this run is not passed over.
    next = await timeToNextExpiryStep(db, ahead);
    const due = [...(await listUnwarned(db, ahead)), ...(await listExpired(db))];
    for (const cluster of unique(due.map((tenant) => tenant.cluster)).filter((name) => !failed.has(name))) {
      lanes.start(cluster, async () => {
        await withTenantsOf(hub, EVERYTHING, cluster, (tx) => enforceIn(hub, tx, cluster, ahead));
        hub.hints.send(TENANTS_TOPIC, cluster);
      });
    }
  };
  const onError = (err: unknown, cluster: string): void => {
    failed.add(cluster);
    hub.log.error({ err, cluster }, 'could not enforce the expiry of tenants, and will try again');
  };
  await workInLanes({ ...PACE, startDue, onError }, hub.stopping);
  return failed.size > 0 ? Math.min(next ?? Infinity, AFTER_FAILURE) : next;
}

/** It looks again under the lock, so an extension that has just been granted counts. */
async function enforceIn(hub: TenantsHub, tx: Transaction, cluster: string, ahead: number): Promise<void> {
  const { actor } = SYSTEM;
  for (const tenant of await listUnwarned(tx, ahead, cluster)) {
    const { name, managedBy, spec } = tenant;
    const fix =
      managedBy === 'hub'
        ? `run: allot tenant extend ${name} --cluster ${cluster} --by 7d`
        : 'change spec.expiresAt with kubectl.';
    const reason = `At ${spec.expiresAt ?? ''} the tenant of ${spec.owner} is deleted with its data. To keep it, ${fix}`;
    await markWarned(tx, tenant);
    await recordChange(hub.identity, tx, { ...tenantChange('TenantExpiring', tenant), actor, reason });
  }
  for (const before of await listExpired(tx, cluster)) {
    await markTenantDeleted(tx, before, { actor, ifMatch: ANY_VERSION });
    const reason = `Expired at ${before.spec.expiresAt ?? ''}`;
    await recordChange(hub.identity, tx, { ...tenantChange('TenantDeleted', before, { before }), actor, reason });
  }
}

/** `keepFor` is in seconds. */
export async function pruneTenantHistory(db: Db, keepFor: number, signal: AbortSignal): Promise<void> {
  await deleteExpired(db, { table: 'tenant_periods', column: 'ended_at', keepFor }, signal);
  await deleteExpired(
    db,
    {
      table: 'tenants',
      column: 'deleted_at',
      keepFor: TOMBSTONE_RETENTION,
      only: (query) => query.whereNull('observed'),
    },
    signal,
  );
}
