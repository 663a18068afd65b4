// The plan for one workload, as a patch that a person copies.
import {
  ResourceName,
  type HPACoordination,
  type WorkloadDetail,
  type WorkloadRecommendation,
} from '../../../../generated/models.ts';
import { policyOf } from '../../../../modules/rightsizing/domain/patching/advice.ts';
import { factsOf, type HeldBack } from '../../../../modules/rightsizing/domain/planning/facts.ts';
import { plan } from '../../../../modules/rightsizing/domain/planning/plan.ts';
import { groupBy, unique } from '../../../../platform/domain/collections.ts';
import { descriptorOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import { listHolding } from '../../../../platform/domain/kubernetes/pods.ts';
import { slotsOf, type Step } from '../../../../platform/domain/kubernetes/sizes.ts';
import { formatOptionalQuantity } from '../../../../platform/domain/quantity.ts';

/** `null` removes a value. */
type Quantities = Partial<Record<ResourceName, string | null>>;

export interface ContainerPatch {
  name: string;
  init?: boolean;
  resources: { requests?: Quantities; limits?: Quantities };
}

export type TargetPatch = HPACoordination & { recommendedTarget: number };

export interface Plan {
  workload: WorkloadDetail;
  containers: ContainerPatch[];
  /** Right only together with the containers. */
  target?: TargetPatch;
  /** What was left out, and what to know before applying the rest. */
  notes: string[];
}

const ONE_OBJECT = 'this format cannot move its target with them, as kubectl and Kustomize can';

export function planPatch(workload: WorkloadDetail, { movesTarget = false, fitsAnyKind = false } = {}): Plan {
  const { recommendation, kind } = workload;
  const nothing = (note: string): Plan => ({ workload, containers: [], notes: [note] });
  if (!recommendation) return nothing('It has no recommendation.');
  return fitsAnyKind || descriptorOf(kind)?.isCustom === false
    ? planFor(workload, recommendation, movesTarget)
    : nothing(`This format cannot patch the kind ${kind}. Take the values from "Helm values".`);
}

function planFor(workload: WorkloadDetail, recommendation: WorkloadRecommendation, movesTarget: boolean): Plan {
  const { phase, modes, override } = workload;
  const policy = policyOf({ settings: recommendation.settings, modes });
  // `modes` may lag behind an override.
  const overridden = ResourceName.filter((resource) => override?.spec[resource]?.mode === 'off');
  const facts = factsOf(recommendation);
  const { steps, hpa, heldBack } = plan(
    recommendation,
    { ...policy, excluded: [...(policy.excluded ?? []), ...overridden] },
    {
      ...facts,
      hpa: facts.hpa && { ...facts.hpa, obstacle: facts.hpa.obstacle ?? (movesTarget ? undefined : ONE_OBJECT) },
      vetoes: injectedIn(recommendation),
    },
  );

  const notes = unique(heldBack.map(({ message }) => message));
  if (recommendation.riskFlags.includes('low-confidence')) notes.unshift('This rests on too little data to rely on.');
  if (phase === 'RolledBack')
    notes.unshift('The agent rolled its last change back. Find out why before you apply this.');
  const containers = [...groupBy(steps, ({ container }) => container)].map(([name, own]) => ({
    name,
    init: listHolding(facts.pod, name) === 'initContainers',
    resources: resourcesOf(own),
  }));
  const { recommendedTarget, currentTarget } = hpa ?? {};
  const moves = hpa && recommendedTarget !== undefined && recommendedTarget !== currentTarget;
  return { workload, containers, target: moves ? { ...hpa, recommendedTarget } : undefined, notes };
}

/** A patch that names a container which the template lacks would add it. */
function injectedIn({ containers }: WorkloadRecommendation): HeldBack[] {
  return slotsOf(containers.filter(({ riskFlags, init }) => riskFlags?.includes('sidecar') && !init)).map((slot) => ({
    ...slot,
    reason: 'NotInManifest',
    message: `${slot.container} is left out, as it is probably injected.`,
  }));
}

function resourcesOf(steps: Step[]): ContainerPatch['resources'] {
  const resources: ContainerPatch['resources'] = {};
  for (const { resource, from, to } of steps) {
    // Also a request that stays: where the template has none, it would follow the limit.
    (resources.requests ??= {})[resource] = formatOptionalQuantity(to.request, resource) ?? null;
    if (to.limit !== from.limit)
      (resources.limits ??= {})[resource] = formatOptionalQuantity(to.limit, resource) ?? null;
  }
  return resources;
}
