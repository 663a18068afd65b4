import type {
  Actor,
  PricingSettings,
  RecommenderSettings,
  SettingsSection,
  SettingsVersion,
  SizingStrategy,
} from '../../generated/models.ts';
import { DAY } from '../../platform/domain/time.ts';
import type { Db, Transaction } from '../database.ts';
import { readPage, type Page, type PageRequest } from '../paging.ts';
import type { Expiry } from '../retention.ts';
import { written } from '../sql.ts';

export interface SectionValues {
  recommender: RecommenderSettings;
  pricing: PricingSettings;
}

export interface SavedSettings<Section extends SettingsSection> {
  version: number;
  updatedAt: string;
  updatedBy: Actor;
  reason: string;
  value: SectionValues[Section];
}

interface Row<Value> {
  version: number;
  value: Value;
  created_at: Date;
  actor: Actor;
  reason: string;
}

/** A section's last hundred versions stay however old they are. */
export const OLD_SETTINGS: Expiry = {
  table: 'settings_versions',
  column: 'created_at',
  keepFor: 365 * DAY,
  only: (query) =>
    query.whereRaw(
      'version <= (select max(version) - 100 from settings_versions newer where newer.section = settings_versions.section)',
    ),
};

/** Undefined until the section is first saved. */
export async function findSettings<Section extends SettingsSection>(
  db: Db,
  section: Section,
): Promise<SavedSettings<Section> | undefined> {
  const row = await db('settings_versions')
    .where({ section })
    .orderBy('version', 'desc')
    .first<Row<SectionValues[Section]> | undefined>();
  return row && toSaved(row);
}

/** The strategy that was built in when this hub got its first data, unless it still is. */
export async function findKeptStrategy(db: Db): Promise<SizingStrategy | undefined> {
  return (await db('kept_strategy').first<{ strategy: SizingStrategy } | undefined>())?.strategy;
}

/** Undefined when someone else has saved that version first. */
export async function insertSettings<Section extends SettingsSection>(
  tx: Transaction,
  section: Section,
  { version, value, updatedBy, reason }: Omit<SavedSettings<Section>, 'updatedAt'>,
): Promise<SavedSettings<Section> | undefined> {
  const row = await written<Row<SectionValues[Section]> | undefined>(
    tx('settings_versions')
      .insert({ section, version, value: JSON.stringify(value), actor: JSON.stringify(updatedBy), reason })
      .onConflict(['section', 'version'])
      .ignore(),
  );
  return row && toSaved(row);
}

export async function listSettingsVersions(
  db: Db,
  section: SettingsSection,
  request: PageRequest,
): Promise<Page<SettingsVersion>> {
  const query = db('settings_versions').where({ section }).select('*');
  const page = await readPage<Row<SettingsVersion['value']>>(
    query,
    [{ expression: 'version', direction: 'desc' }],
    request,
  );
  const items = page.items.map(({ version, value, created_at, actor, reason }): SettingsVersion => ({
    section,
    version,
    value,
    createdAt: created_at.toISOString(),
    actor,
    reason,
  }));
  return { ...page, items };
}

function toSaved<Section extends SettingsSection>(row: Row<SectionValues[Section]>): SavedSettings<Section> {
  const { version, value, reason } = row;
  return { version, updatedAt: row.created_at.toISOString(), updatedBy: row.actor, reason, value };
}
