import type { Transaction } from '../../db/database.ts';

export async function noteReadiness(tx: Transaction, cluster: string): Promise<void> {}
