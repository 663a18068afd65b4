// From what a caller sends to the spec that the hub stores.
import type { TenantCreate, TenantSpec, TenantSpecInput } from '../../../generated/models.ts';
import { requireAdmin, type Caller } from '../../../platform/domain/caller.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { DAY, formatDuration, formatTime, parseTime } from '../../../platform/domain/time.ts';
import { UNASSIGNED } from '../../identity/domain/ownership.ts';
import { defaultTeam, isAdmin, requireAdminForAdminFields, requireOperator, teamOf } from './rights.ts';
import { changeFindings, nameFindings, specFindings, type Finding } from './validate.ts';

const FURTHEST_EXPIRY_DAYS = 3660;
/** Every agent of the cluster is sent them with each change to any tenant. */
const LARGEST_OVERRIDES = 32 * 1024;

export interface RequestContext {
  caller: Caller;
  now: number;
  /** Seconds. How far ahead anyone but an admin may put an expiry. */
  maxLifetime?: number;
}

export function specToCreate({ metadata, spec: input = {} }: TenantCreate, context: RequestContext): TenantSpec {
  const { caller, now, maxLifetime } = context;
  refuse('invalid_metadata', nameFindings(metadata.name));
  const blank = { owner: caller.actor.name };
  const spec = merge(blank, input);
  refuse('invalid_spec', specFindings(spec));
  requireAdminForAdminFields(caller, blank, spec);

  spec.team ??= defaultTeam(caller);
  requireOperator(caller, teamOf(spec));
  if (maxLifetime !== undefined && !isAdmin(caller) && input.expiresAt === undefined) {
    spec.expiresAt = formatTime(Math.floor(now + maxLifetime));
  }
  checkLifetime(undefined, spec, context);
  return spec;
}

export function specAfterUpdate(before: TenantSpec, input: TenantSpecInput, context: RequestContext): TenantSpec {
  const { caller } = context;
  const spec = merge(before, input);
  refuse('invalid_spec', specFindings(spec));
  requireAdminForAdminFields(caller, before, spec);
  refuse('invalid_spec', changeFindings(before, spec));
  if (teamOf(spec) !== teamOf(before)) requireAdmin(caller, 'move a tenant to another team (spec.team)');
  checkLifetime(before, spec, context);
  return spec;
}

/** When the tenant will be deleted, if ever. */
export function expiryOf({ expiresAt, deletionProtection }: TenantSpec): number | undefined {
  const time = parseTime(expiresAt ?? '');
  return deletionProtection || Number.isNaN(time) ? undefined : time;
}

/** The result has one spelling: what is empty, false or null is left out. */
function merge(before: TenantSpec, input: TenantSpecInput): TenantSpec {
  const { owner, expiresAt, team, ...rest } = { ...before, ...input };
  if (JSON.stringify(input.vcluster?.valuesOverrides ?? {}).length > LARGEST_OVERRIDES) {
    throw invalid(`spec.vcluster.valuesOverrides may hold at most ${LARGEST_OVERRIDES} characters of JSON.`);
  }
  const optional = withoutUnset({
    ...rest,
    team: team === UNASSIGNED ? undefined : team,
    resources: withoutUnset({ ...before.resources, ...input.resources }),
    vcluster: withoutUnset({ ...before.vcluster, ...input.vcluster }),
    expiresAt: input.expiresAt ? inWholeSeconds(input.expiresAt) : (expiresAt ?? undefined),
  });
  return { owner, ...optional };
}

function withoutUnset<T extends object>(fields: T): Partial<T> {
  const isSet = (value: unknown): boolean =>
    typeof value === 'object' ? Object.keys(value ?? {}).length > 0 : value === 0 || Boolean(value);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => isSet(value))) as Partial<T>;
}

function inWholeSeconds(text: string): string {
  const time = parseTime(text);
  if (Number.isNaN(time)) throw invalid('spec.expiresAt must be a time like 2026-01-31T12:00:00Z.');
  return formatTime(Math.floor(time));
}

/** Only what the request changes is judged, so a tenant from before a rule can still be resized. */
function checkLifetime(before: TenantSpec | undefined, spec: TenantSpec, context: RequestContext): void {
  const { caller, now, maxLifetime } = context;
  if (!before || before.expiresAt !== spec.expiresAt) checkExpiry(spec, context);
  if (before?.deletionProtection && (expiryOf(spec) ?? Infinity) <= now) {
    throw invalid('spec.expiresAt has passed, so without protection the tenant would go at once. Extend it first.');
  }
  if (maxLifetime !== undefined && spec.deletionProtection && !before?.deletionProtection) {
    requireAdmin(caller, 'set spec.deletionProtection, since it stops the expiry');
  }
}

function checkExpiry({ expiresAt }: TenantSpec, { caller, now, maxLifetime }: RequestContext): void {
  const expiry = expiresAt === undefined ? Infinity : parseTime(expiresAt);
  if (expiresAt && !(expiry > now && expiry <= now + FURTHEST_EXPIRY_DAYS * DAY)) {
    throw invalid(`spec.expiresAt must be in the future, by at most ${FURTHEST_EXPIRY_DAYS} days.`);
  }
  if (maxLifetime !== undefined && !isAdmin(caller) && expiry > now + maxLifetime) {
    const latest = `${formatTime(Math.floor(now + maxLifetime))}, which is ${formatDuration(maxLifetime)} from now`;
    throw invalid(`spec.expiresAt must be no later than ${latest}. An admin can give a tenant more time.`);
  }
}

function refuse(code: string, findings: Finding[]): void {
  if (findings.length > 0) throw new Problem(400, code, findings.map(({ message }) => message).join(' '));
}

function invalid(message: string): Problem {
  return new Problem(400, 'invalid_spec', message);
}
