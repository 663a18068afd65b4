// What an audit entry says, and who may read it.
import type { ConfigChange, ConfigTargetType } from '../../../generated/models.ts';
import { isSameJson } from '../../../platform/domain/kubernetes/json.ts';

type Side = ConfigChange['before'];

/** Only admins can list these, so only admins can read their history. */
export const ADMIN_TARGETS: readonly ConfigTargetType[] = ['user', 'token'];

/** Every save moves these, or they repeat what the entry says elsewhere. */
const BOOKKEEPING = ['version', 'createdAt', 'createdBy', 'updatedAt', 'updatedBy', 'secretsChanged'];

export function withoutBookkeeping(side: Side): Record<string, unknown> | undefined {
  return side ? Object.fromEntries(Object.entries(side).filter(([key]) => !BOOKKEEPING.includes(key))) : undefined;
}

/** For an entry's `after`: the names of the fields that differ, among those whose values the log must not hold. */
export function redactedChanges<Fields extends object>(before: Fields, after: Fields): { redactedChanges?: string[] } {
  const names = Object.keys({ ...before, ...after }) as (keyof Fields & string)[];
  const changed = names.filter((name) => !isSameJson(before[name], after[name])).sort();
  return { redactedChanges: changed.length > 0 ? changed : undefined };
}

/** A save that left everything as it was. An action such as a pause or a password reset is news in itself. */
export function changesNothing({ action, before, after }: Pick<ConfigChange, 'action' | 'before' | 'after'>): boolean {
  // Any save of settings sizes every cluster anew, and puts them before the hub's flags.
  if (action === 'SettingsUpdated') return false;
  if (!before || !after || !(action.endsWith('Updated') || action === 'OverrideSet')) return false;
  return isSameJson(withoutBookkeeping(before), withoutBookkeeping(after));
}
