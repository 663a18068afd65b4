import type { Reconcilers } from '../../../../platform/agent/reconcilers.ts';
import type { Term } from '../term.ts';
import { reconcileRightsizingPolicy } from './policies.ts';
import { reconcileRightsizingRecommendation } from './workloads.ts';

export const reconcilers = {
  reconcileRightsizingPolicy,
  reconcileRightsizingRecommendation,
} satisfies Reconcilers<Term>;
