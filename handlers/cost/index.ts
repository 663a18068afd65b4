import type { Handlers } from '../contract.ts';
import { getClusterCapacity, getNodeCostTrend } from './nodes.ts';
import { getRealizedSavings, getWorkloadRealizedSavings } from './realized.ts';

export const savings = {
  getRealizedSavings,
  getWorkloadRealizedSavings,
  getNodeCostTrend,
  getClusterCapacity,
} satisfies Partial<Handlers>;
