import { deleteExpired } from '../../db/retention.ts';
import { coreExpiries } from '../../db/expiries.ts';
import { DAY } from '../domain/time.ts';
import type { Hub } from './hub.ts';

/** A year's review can still look back on the whole year. */
const DEFAULT_AUDIT_RETENTION = 400 * DAY;

export interface RetentionOptions {
  /** Seconds that events, configuration changes and the records behind them are kept. */
  audit?: number;
}

export function auditRetentionOf({ options }: Hub): number {
  return options.retention?.audit ?? DEFAULT_AUDIT_RETENTION;
}

export async function applyRetention(hub: Hub, stopping: AbortSignal): Promise<void> {
  for (const expiry of coreExpiries(hub.db, auditRetentionOf(hub))) await deleteExpired(hub.db, expiry, stopping);
}
