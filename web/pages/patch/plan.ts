// Which recommended values go into a patch that a person copies.
import { RESOURCE_TITLES } from '../../../domain/explaining/amounts.ts';
import { amountOf, areEqual, targetValues, withoutDecreases } from '../../../domain/patching/values.ts';
import { formatOptionalQuantity } from '../../../domain/quantity.ts';
import { RESOURCE_RULES } from '../../../domain/planning/draft.ts';
import { ResourceName, type ContainerRecommendation, type WorkloadDetail } from '../../../generated/models.ts';

/** `null` removes a value. */
type Quantities = Partial<Record<ResourceName, string | null>>;

export interface ContainerPatch {
  name: string;
  init?: boolean;
  resources: { requests?: Quantities; limits?: Quantities };
}

export interface Plan {
  workload: WorkloadDetail;
  containers: ContainerPatch[];
  /** What was left out, and what to know before applying the rest. */
  notes: string[];
}

export function planPatch(workload: WorkloadDetail): Plan {
  const { recommendation, phase } = workload;
  if (!recommendation) return { workload, containers: [], notes: ['It has no recommendation.'] };
  const notes = new Set<string>();
  if (phase === 'RolledBack') notes.add('The agent rolled its last change back. Find out why before you apply this.');
  if (recommendation.riskFlags.includes('low-confidence')) notes.add('This rests on too little data to rely on.');

  const containers = recommendation.containers.map((container) => {
    const resources: ContainerPatch['resources'] = {};
    for (const resource of ResourceName) {
      const refusal = refusalOf(workload, container, resource);
      const { changes, isHeldUp } = changesOf(workload, container, resource);
      if (isHeldUp)
        notes.add(`${RESOURCE_TITLES[resource]} is not lowered, as the workload was short of it this week.`);
      if (refusal && changes.length > 0) notes.add(refusal);
      for (const [section, quantity] of refusal ? [] : changes)
        resources[section] = { ...resources[section], [resource]: quantity };
    }
    return { name: container.name, init: container.init, resources };
  });
  return {
    workload,
    containers: containers.filter(({ resources }) => resources.requests ?? resources.limits),
    notes: [...notes],
  };
}

/** `isHeldUp` when a decrease was taken out, because the workload has been short of this resource. */
function changesOf(
  { recommendation }: WorkloadDetail,
  container: ContainerRecommendation,
  resource: ResourceName,
): { changes: (readonly ['requests' | 'limits', string | null])[]; isHeldUp: boolean } {
  const { requests, limits } = container.current;
  const now = { requests: amountOf(requests?.[resource], resource), limits: amountOf(limits?.[resource], resource) };
  const wanted = targetValues(now, container, resource);
  const isStarved = recommendation?.riskFlags.includes(RESOURCE_RULES[resource].starvedFlag);
  const target = isStarved ? withoutDecreases(now, wanted, now) : wanted;
  const changes = (['requests', 'limits'] as const)
    .filter((section) => target[section] !== now[section])
    .map((section) => [section, formatOptionalQuantity(target[section], resource) ?? null] as const);
  return { changes, isHeldUp: !areEqual(target, wanted) };
}

function refusalOf(
  { modes, override, recommendation }: WorkloadDetail,
  { name, init, riskFlags = [] }: ContainerRecommendation,
  resource: ResourceName,
): string | undefined {
  const leftOut = `${RESOURCE_TITLES[resource]} is left out`;
  // `modes` follows an override only once an agent has reported.
  if ([modes[resource], override?.spec[resource]?.mode].includes('off')) return `${leftOut}, as its mode is off.`;
  if (recommendation?.hpa?.metric === resource) {
    return `${leftOut}, as an autoscaler scales on it. allot patch moves the autoscaler's target with it.`;
  }
  if (riskFlags.includes('sidecar') && !init) return `${name} is left out, as it is probably injected.`;
  if (resource === 'memory' && riskFlags.includes('jvm-fixed-heap'))
    return `${leftOut} for ${name}, as its JVM has a fixed heap.`;
  return undefined;
}
