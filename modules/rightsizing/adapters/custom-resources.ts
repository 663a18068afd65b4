import { custom } from '../../../platform/adapters/kubernetes/resources.ts';
import type { PolicyObject, RecordObject } from '../domain/applying/objects.ts';

export const POLICIES = custom<PolicyObject>('reconcileRightsizingPolicy');
export const RECORDS = custom<RecordObject>('reconcileRightsizingRecommendation');
