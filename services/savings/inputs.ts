import type { Transaction } from '../../db/database.ts';
import type { Event } from '../../generated/models.ts';
import type { SizedCluster } from '../rightsizing/size-cluster.ts';

export async function noteRealizedEvents(tx: Transaction, cluster: string, events: readonly Event[]): Promise<void> {}

export async function noteRunRates(
  tx: Transaction,
  cluster: string,
  workloads: SizedCluster['workloads'],
): Promise<void> {}
