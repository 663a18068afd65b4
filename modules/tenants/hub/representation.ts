import type { ConfigAction, Tenant } from '../../../generated/models.ts';
import type { Caller } from '../../../platform/domain/caller.ts';
import { formatTime } from '../../../platform/domain/time.ts';
import { redactedChanges } from '../../identity/domain/audit.ts';
import type { Change } from '../../identity/hub/context.ts';
import { TENANT_GROUP } from '../domain/names.ts';
import { isAdmin, mayUse, teamOf, withoutOverrides } from '../domain/rights.ts';
import { statusOf, syncOf, type StoredTenant } from '../domain/stored.ts';

export function toTenant(tenant: StoredTenant, caller: Caller, now: number): Tenant {
  const { cluster, name, uid, managedBy, spec, version, createdAt, deletedAt } = tenant;
  const sync = syncOf(tenant, now);
  const isUser = deletedAt === undefined && mayUse(caller, spec, managedBy);
  return {
    apiVersion: `${TENANT_GROUP}/v1alpha1`,
    kind: 'Tenant',
    metadata: {
      name,
      uid,
      creationTimestamp: formatTime(Math.floor(createdAt)),
      deletionTimestamp: deletedAt === undefined ? undefined : formatTime(Math.floor(deletedAt)),
    },
    spec: isAdmin(caller) ? spec : withoutOverrides(spec),
    status: statusOf(tenant, sync),
    cluster,
    managedBy,
    sync,
    version,
    mayUse: isUser,
    mayChange: isUser && managedBy === 'hub',
  };
}

/** An audit entry about `tenant`, as it is after the change. */
export function tenantChange(
  action: ConfigAction,
  tenant: StoredTenant,
  { before, after }: { before?: StoredTenant; after?: StoredTenant } = {},
): Change {
  const { cluster, name, spec, version } = tenant;
  const hiddenOf = (side: StoredTenant): object => ({ valuesOverrides: side.spec.vcluster?.valuesOverrides });
  const redacted = before && after && redactedChanges(hiddenOf(before), hiddenOf(after));
  return {
    action,
    target: { type: 'tenant', id: `${cluster}/${name}`, name, cluster },
    team: teamOf(spec),
    version,
    before: before && forAudit(before),
    after: after && { ...forAudit(after), ...redacted },
  };
}

/** It says that chart values were overridden, and not with what. */
function forAudit({ uid, managedBy, spec }: StoredTenant): Change['after'] {
  const overrides = spec.vcluster?.valuesOverrides;
  return { uid, managedBy, spec: withoutOverrides(spec), overriddenValues: overrides && Object.keys(overrides) };
}
