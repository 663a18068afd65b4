// A mode can turn off between two runs, so what the last run advised is read through the modes as they are now.
import {
  ResourceName,
  type ContainerRecommendation,
  type Mode,
  type ResourceValues,
  type Savings,
  type WorkloadRecommendation,
} from '../../../../generated/models.ts';
import { unlessEmpty } from '../../../../platform/domain/collections.ts';
import { savingsOf } from '../sizing/savings.ts';

export type Modes = Record<ResourceName, Mode>;

/** The recommendation with nothing advised, and nothing saved, for a resource whose mode is off. */
export function withoutExcluded(recommendation: WorkloadRecommendation, modes: Modes): WorkloadRecommendation {
  const { settings, containers, hpa, monthlySavingsUSD } = recommendation;
  const isExcluded = (resource: ResourceName): boolean => settings.excluded?.includes(resource) ?? false;
  const newlyOff = ResourceName.filter((resource) => modes[resource] === 'off' && !isExcluded(resource));
  if (newlyOff.length === 0) return recommendation;
  const keepsTarget = hpa?.recommendedTarget !== undefined && newlyOff.includes(hpa.metric);
  return {
    ...recommendation,
    settings: { ...settings, excluded: ResourceName.filter((one) => isExcluded(one) || newlyOff.includes(one)) },
    containers: containers.map((container) => newlyOff.reduce(leftAlone, container)),
    hpa: keepsTarget ? { ...hpa, recommendedTarget: hpa.currentTarget } : hpa,
    monthlySavingsUSD: countedSavings(monthlySavingsUSD, modes),
  };
}

export function countedSavings({ cpu, memory }: Savings, modes: Modes): Savings {
  return savingsOf(modes.cpu === 'off' ? 0 : cpu, modes.memory === 'off' ? 0 : memory);
}

function leftAlone(container: ContainerRecommendation, resource: ResourceName): ContainerRecommendation {
  const { current, recommended, removeLimits, heldBack = [], monthlySavingsUSD: usd, explanation } = container;
  const kept = (field: 'requests' | 'limits'): ResourceValues => ({
    ...recommended[field],
    [resource]: current[field]?.[resource],
  });
  const message = `The mode of ${resource} is off, so it stays as it is.`;
  return {
    ...container,
    recommended: { requests: kept('requests'), limits: kept('limits') },
    removeLimits: unlessEmpty(removeLimits?.filter((removed) => removed !== resource)),
    heldBack: [...heldBack.filter((held) => held.resource !== resource), { resource, reason: 'ModeOff', message }],
    monthlySavingsUSD: usd && countedSavings(usd, { cpu: 'audit', memory: 'audit', [resource]: 'off' }),
    // It would explain values that are no longer advised.
    explanation: explanation && {
      ...explanation,
      [resource]: undefined,
      trial: explanation.trial && { ...explanation.trial, [resource]: undefined },
    },
  };
}
