import {
  ResourceName,
  type EffectiveModes,
  type OriginalValues,
  type Phase,
  type WorkloadRecommendation,
} from '../../../../generated/models.ts';
import type { Policy } from '../planning/draft.ts';

/** What patching needs of a recommendation. Only a hub knows modes, phases and what its agent has replaced. */
export interface Advice extends Pick<
  WorkloadRecommendation,
  'workload' | 'containers' | 'confidence' | 'riskFlags' | 'hpa' | 'facts' | 'settings'
> {
  modes?: EffectiveModes;
  phase?: Phase;
  original?: OriginalValues;
}

/** Something that was left alone. */
export interface Skip {
  subject: string;
  reason: string;
}

/** A mode may have been turned off since the recommendation was made. */
export function policyOf({ settings = {}, modes }: Partial<Pick<Advice, 'settings' | 'modes'>>): Policy {
  const isOff = (resource: ResourceName): boolean =>
    modes?.[resource] === 'off' || (settings.excluded?.includes(resource) ?? false);
  return { ...settings, excluded: ResourceName.filter(isOff) };
}

export function unpatchableKind(kind: string): string {
  return `Allot cannot patch the kind ${kind}. Set the recommended values by hand, where its pods are defined`;
}
