// What a backup consists of, in this order: the schema, each table followed by its rows, and the sequences.

export interface SchemaRecord {
  takenAt: string;
  migrations: string[];
}

export interface TableRecord {
  table: string;
  columns: string[];
}

/** Each value is in PostgreSQL's text form, which loses nothing and is the same on both engines. */
export type Row = (string | null)[];

export interface SequencesRecord {
  sequences: Record<string, string>;
}

export type BackupRecord = SchemaRecord | TableRecord | Row | SequencesRecord;

export interface BackupSummary extends SchemaRecord {
  tables: number;
  rows: number;
}

export function counted(summary: BackupSummary, record: BackupRecord): BackupSummary {
  if (Array.isArray(record)) return { ...summary, rows: summary.rows + 1 };
  if ('table' in record) return { ...summary, tables: summary.tables + 1 };
  return 'migrations' in record ? { ...summary, ...record } : summary;
}

export const NOTHING: BackupSummary = { takenAt: '', migrations: [], tables: 0, rows: 0 };
