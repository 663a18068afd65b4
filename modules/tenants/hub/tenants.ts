import { v7 as uuid } from 'uuid';
import { databaseTime, type Db, type Transaction } from '../../../db/database.ts';
import * as tenants from '../../../db/tenants/tenants.ts';
import { ANY_VERSION } from '../../../db/versioned.ts';
import type { Tenant, TenantCreate, TenantSpec, TenantUpdate } from '../../../generated/models.ts';
import { EVERYTHING, type Caller } from '../../../platform/domain/caller.ts';
import { isSameJson } from '../../../platform/domain/kubernetes/json.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { parseTime } from '../../../platform/domain/time.ts';
import { requireVersion } from '../../../platform/domain/versions.ts';
import type { Outcome } from '../../identity/hub/audited.ts';
import { specAfterUpdate, specToCreate } from '../domain/requests.ts';
import { mayUse, tenantScopeOf } from '../domain/rights.ts';
import type { StoredTenant } from '../domain/stored.ts';
import { chargeBudget } from './budgets.ts';
import { changingTenants, type Author } from './changing.ts';
import type { TenantsHub } from './context.ts';
import { tenantChange, toTenant } from './representation.ts';

/** One report of the agent holds them all. */
const MOST_PER_CLUSTER = 1000;

type Target = tenants.TenantName & { ifMatch?: string };

export async function listTenants(db: Db, caller: Caller, filter: tenants.TenantFilter): Promise<Tenant[]> {
  const now = await databaseTime(db);
  return (await tenants.listTenants(db, tenantScopeOf(caller), filter)).map((one) => toTenant(one, caller, now));
}

export async function getTenant(db: Db, caller: Caller, name: tenants.TenantName): Promise<Tenant> {
  return toTenant(await tenants.getTenant(db, tenantScopeOf(caller), name), caller, await databaseTime(db));
}

/** Refuses someone who may only see it. */
export async function getUsableTenant(db: Db, caller: Caller, name: tenants.TenantName): Promise<StoredTenant> {
  const tenant = await tenants.getTenant(db, tenantScopeOf(caller), name);
  if (mayUse(caller, tenant.spec, tenant.managedBy)) return tenant;
  throw new Problem(403, 'scope_forbidden', `This is for the owner of ${tenant.name} and its team's operators.`);
}

export function createTenant(hub: TenantsHub, caller: Caller, cluster: string, input: TenantCreate): Promise<Tenant> {
  return changingTenants(hub, cluster, { caller, reason: input.reason }, async (tx) => {
    const now = await databaseTime(tx);
    const spec = specToCreate(input, { caller, now, maxLifetime: hub.options.maxLifetime });
    const key = { cluster, name: input.metadata.name, uid: uuid() };
    await requireRoomFor(tx, key);
    await chargeBudget(tx, caller, undefined, spec);
    await tenants.insertTenant(tx, caller.actor, { ...key, managedBy: 'hub', spec, createdAt: now });
    const after = await tenants.getTenant(tx, EVERYTHING, key);
    return { result: toTenant(after, caller, now), changes: [tenantChange('TenantCreated', after, { after })] };
  });
}

export function updateTenant(hub: TenantsHub, caller: Caller, target: Target, input: TenantUpdate): Promise<Tenant> {
  return changingTenants(hub, target.cluster, { caller, reason: input.reason }, async (tx) => {
    const before = await getChangeable(tx, caller, target);
    if (before.deletedAt !== undefined) throw new Problem(409, 'deleting', `${before.name} is being deleted.`);
    const now = await databaseTime(tx);
    const spec = specAfterUpdate(before.spec, input.spec, {
      caller,
      now,
      maxLifetime: hub.options.maxLifetime,
    });
    if (isSameJson(spec, before.spec)) return { result: toTenant(before, caller, now), changes: [] };
    await chargeBudget(tx, caller, before.spec, spec);
    return revise(tx, caller, before, spec);
  });
}

export function deleteTenant(hub: TenantsHub, author: Author, target: Target): Promise<void> {
  return changingTenants(hub, target.cluster, author, async (tx) => {
    const before = await getChangeable(tx, author.caller, target);
    if (before.deletedAt !== undefined) return { result: undefined, changes: [] };
    if (before.spec.deletionProtection) {
      const message = `${before.name} is protected. Set spec.deletionProtection to false first.`;
      throw new Problem(409, 'deletion_protected', message);
    }
    await tenants.markTenantDeleted(tx, before, { actor: author.caller.actor, ifMatch: ANY_VERSION });
    return { result: undefined, changes: [tenantChange('TenantDeleted', before, { before })] };
  });
}

export function adoptTenant(hub: TenantsHub, author: Author, { cluster, name }: tenants.TenantName): Promise<Tenant> {
  return changingTenants(hub, cluster, author, async (tx) => {
    const orphan = await tenants.getTenant(tx, tenantScopeOf(author.caller), { cluster, name });
    if (orphan.managedBy !== 'nobody') {
      throw new Problem(409, 'not_orphaned', `The ${orphan.managedBy} manages a tenant named ${name}.`);
    }
    // Nobody could extend it while it was an orphan.
    const hasExpired = parseTime(orphan.spec.expiresAt ?? '') <= (await databaseTime(tx));
    return revise(tx, author.caller, orphan, hasExpired ? { ...orphan.spec, expiresAt: undefined } : orphan.spec);
  });
}

async function revise(
  tx: Transaction,
  caller: Caller,
  before: StoredTenant,
  spec: TenantSpec,
): Promise<Outcome<Tenant>> {
  await tenants.reviseTenant(tx, before, { actor: caller.actor, ifMatch: ANY_VERSION }, spec);
  const after = await tenants.getTenant(tx, EVERYTHING, before);
  const result = toTenant(after, caller, await databaseTime(tx));
  return { result, changes: [tenantChange('TenantUpdated', after, { before, after })] };
}

async function getChangeable(tx: Transaction, caller: Caller, target: Target): Promise<StoredTenant> {
  const tenant = await getUsableTenant(tx, caller, target);
  if (tenant.managedBy !== 'hub') {
    const why =
      tenant.managedBy === 'cluster' ? 'was made with kubectl. Change it there' : 'is an orphan. An admin can adopt it';
    throw new Problem(409, 'read_only', `${tenant.name} ${why}.`);
  }
  if (target.ifMatch !== undefined) requireVersion(target.ifMatch, tenant.version);
  return tenant;
}

async function requireRoomFor(tx: Transaction, { cluster, name }: tenants.TenantName): Promise<void> {
  const [holder] = await tenants.listTenants(tx, EVERYTHING, { cluster, name });
  if (holder) {
    const fix =
      holder.deletedAt === undefined ? 'Choose another' : 'It is free again when that tenant has been deleted';
    throw new Problem(409, 'already_exists', `metadata.name ${name} is taken in ${cluster}. ${fix}.`);
  }
  if ((await tenants.countTenants(tx, cluster)) >= MOST_PER_CLUSTER) {
    throw new Problem(409, 'too_many_tenants', `A cluster takes ${MOST_PER_CLUSTER} tenants. Choose another one.`);
  }
}
