import type { Handlers } from '../contract.ts';
import { clusterLeases } from './cluster.ts';

export const leases = { ...clusterLeases } satisfies Partial<Handlers>;
