import type { Reconcilers, Term } from '../contract.ts';
import { reconcileRightsizingPolicy } from './policies.ts';
import { reconcileRightsizingRecommendation } from './workloads.ts';

export const reconcilers = {
  reconcileRightsizingPolicy,
  reconcileRightsizingRecommendation,
} satisfies Reconcilers<Term>;
