// Which way a pass goes, from the Tenant alone.
import { LABELS, MANAGED_BY_HUB } from '../../../platform/domain/kubernetes/names.ts';
import { parseTime } from '../../../platform/domain/time.ts';
import { namespaceOf, TENANT_FINALIZER } from './names.ts';
import type { TenantObject } from './objects.ts';
import { deleting, failed, type TenantState } from './status.ts';
import { changeFindings, nameFindings, specFindings } from './validate.ts';

export type Action =
  | { kind: 'provision' | 'expire' | 'tear-down' | 'leave' }
  /** Nothing is touched until the Tenant changes. */
  | { kind: 'hold'; state: TenantState };

export function actionOf(tenant: TenantObject, now: number): Action {
  if (tenant.metadata.deletionTimestamp) return actionOfDeleted(tenant);
  if (expiryOf(tenant) <= now) return { kind: 'expire' };
  const message = problemsOf(tenant).join(' ');
  return message ? { kind: 'hold', state: failed('InvalidSpec', message) } : { kind: 'provision' };
}

/**
 * When the controller deletes the tenant, or Infinity. The hub ends its own tenants: while it is down nobody could
 * extend one.
 */
export function expiryOf({ metadata, spec }: TenantObject): number {
  if (spec.deletionProtection || metadata.labels?.[LABELS.managedBy] === MANAGED_BY_HUB) return Infinity;
  const expiry = parseTime(spec.expiresAt ?? '');
  return Number.isNaN(expiry) ? Infinity : expiry;
}

/** In seconds. Zero for an expiry during the pass, and Infinity for an earlier one, which the pass has dealt with. */
export function untilExpiry(tenant: TenantObject, pass: { began: number; ended: number }): number {
  const expiry = expiryOf(tenant);
  return expiry > pass.began ? Math.max(expiry - pass.ended, 0) : Infinity;
}

function actionOfDeleted({ metadata: { finalizers = [] }, spec }: TenantObject): Action {
  // With --cascade=orphan, the garbage collector must first have taken the namespace from the tenant.
  if (!finalizers.includes(TENANT_FINALIZER) || finalizers.includes('orphan')) return { kind: 'leave' };
  if (!spec.deletionProtection) return { kind: 'tear-down' };
  const message =
    'The tenant was deleted while protected, and keeps running. Set spec.deletionProtection to false to let it go.';
  return { kind: 'hold', state: deleting(message, 'DeletionProtected') };
}

/** The CRD refuses all of these, but a tenant may date from a CRD that did not. */
function problemsOf({ metadata: { name }, spec, status }: TenantObject): string[] {
  const targetNamespace = namespaceOf(name, spec);
  return [
    ...nameFindings(name),
    ...specFindings(spec),
    ...changeFindings({ targetNamespace: status?.namespace ?? targetNamespace }, { targetNamespace }),
  ].map(({ message }) => message);
}
