import type { EffectiveModes, Phase, WorkloadRecommendation } from '../../generated/models.ts';

/** What patching needs of a recommendation. Only a hub knows modes and phases. */
export interface Advice extends Pick<
  WorkloadRecommendation,
  'workload' | 'containers' | 'confidence' | 'riskFlags' | 'hpa'
> {
  modes?: EffectiveModes;
  phase?: Phase;
}

/** Something that was left alone. */
export interface Skip {
  subject: string;
  reason: string;
}
