import type { Transaction } from '../../db/database.ts';
import type { Hub } from '../hub.ts';

export async function assignTeams(tx: Transaction, hub: Hub, cluster?: string): Promise<void> {}
