import { inBatches } from '../platform/domain/collections.ts';
import { BULK, setBounds } from './bounds.ts';
import type { Db, Transaction } from './database.ts';

/** What another key would lose. For a lab that is also the gRPC authority, which each of its config files holds. */
const SEALED = {
  datasources: 'sealed_secrets',
  notification_channels: 'sealed_url',
  tenants: 'kubeconfig',
  lease_clients: 'token_sealed',
  lease_exporters: 'token_sealed',
};

export async function holdsSecrets(db: Db): Promise<boolean> {
  for (const [table, column] of Object.entries(SEALED)) {
    if (await db(table).whereNotNull(column).first<unknown>(db.raw('1'))) return true;
  }
  return false;
}

export interface KeyState {
  /** Undefined until a hub has started. */
  id: string | undefined;
  generation: number;
  /** The keys that were rotated out. */
  retiredIds: string[];
}

export interface SealedColumn {
  table: string;
  column: string;
}

export async function readKeyState(db: Db): Promise<KeyState> {
  const row = await db('secrets_key').first<{ id: string | null; generation: number; retired_ids: string[] }>();
  return { id: row.id ?? undefined, generation: row.generation, retiredIds: row.retired_ids };
}

/** Replicas that start together take turns, with each other and with a rotation. */
export async function lockKeyState(tx: Transaction): Promise<KeyState> {
  await tx('secrets_key').forUpdate().select('id');
  return readKeyState(tx);
}

export async function writeKeyState(tx: Transaction, { id, generation, retiredIds }: KeyState): Promise<void> {
  await tx('secrets_key').update({ id, generation, retired_ids: retiredIds });
}

/** Waits for the writes under way. Later ones wait in turn, and then meet the new generation in their trigger. */
export async function stopWrites(tx: Transaction, places: readonly SealedColumn[]): Promise<void> {
  await setBounds(tx, BULK);
  await tx.raw('lock table ?? in exclusive mode', [[...new Set(places.map(({ table }) => table))]]);
}

/** `fields` are SQL expressions by name. */
export function readSealed(
  tx: Transaction,
  { table, column }: SealedColumn,
  fields: Record<string, string>,
): Promise<({ sealed: string } & Record<string, string>)[]> {
  const others = Object.entries(fields).map(([name, sql]) => tx.raw(`(${sql})::text as ??`, [name]));
  return tx(table)
    .whereNotNull(column)
    .select(`${column} as sealed`, ...others);
}

/** Each pair is a sealed value, which its nonce makes unique, and what takes its place. */
export async function replaceSealed(
  tx: Transaction,
  { table, column }: SealedColumn,
  pairs: [string, string][],
): Promise<void> {
  for (const batch of inBatches(pairs, 500)) {
    await tx.raw(
      'update :table: set :column: = pair.value from json_each_text(:pairs) pair where :column: = pair.key',
      {
        table,
        column,
        pairs: JSON.stringify(Object.fromEntries(batch)),
      },
    );
  }
}

/** Whether the database has refused a value that was sealed with an earlier key. */
export function isKeyReplaced(error: unknown): boolean {
  return error instanceof Error && (error as NodeJS.ErrnoException).code === 'AL001';
}
