import type { NewConfigChange } from '../../db/audit/config-changes.ts';
import type { Transaction } from '../../db/database.ts';
import type { Event } from '../../generated/models.ts';

export async function notifyOfEvents(tx: Transaction, cluster: string, events: readonly Event[]): Promise<void> {}

export async function notifyOfChange(tx: Transaction, change: NewConfigChange & { id: string }): Promise<void> {}
