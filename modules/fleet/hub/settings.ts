import type { Transaction } from '../../../db/database.ts';
import { findSettings, insertSettings, type SavedSettings, type SectionValues } from '../../../db/fleet/settings.ts';
import type { SettingsSection } from '../../../generated/models.ts';
import type { Caller } from '../../../platform/domain/caller.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { requireVersion } from '../../../platform/domain/versions.ts';
import type { Outcome } from '../../identity/hub/audited.ts';

interface Save<Section extends SettingsSection> {
  caller: Caller;
  ifMatch: string | undefined;
  reason: string;
  value: SectionValues[Section];
  /** The value of version 0. */
  unsaved: SectionValues[Section];
}

/** Adds a version of a section. The module that owns the section checks the value first. */
export async function saveSettings<Section extends SettingsSection>(
  tx: Transaction,
  section: Section,
  { caller, ifMatch, reason, value, unsaved }: Save<Section>,
): Promise<Outcome<SavedSettings<Section>>> {
  const before = (await findSettings(tx, section)) ?? { version: 0, value: unsaved };
  requireVersion(ifMatch, before.version);
  const version = before.version + 1;
  const after = await insertSettings(tx, section, { version, value, updatedBy: caller.actor, reason });
  if (!after)
    throw new Problem(412, 'version_conflict', 'Someone else has just saved these settings. Read them again.');
  const target = { type: 'settings', id: section, name: section } as const;
  return {
    result: after,
    changes: [{ action: 'SettingsUpdated', target, version, before: { ...before.value }, after: { ...value } }],
  };
}
