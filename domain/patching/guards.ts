// Reasons to leave values alone. They follow the agent's guardrails, as far as those apply to files.
import { ResourceName, type ContainerRecommendation } from '../../generated/models.ts';
import { ANNOTATIONS } from '../kubernetes/names.ts';
import { parseQuantity } from '../quantity.ts';
import { detectJvm } from '../planning/runtime-detection.ts';
import { RESOURCE_RULES } from '../planning/draft.ts';
import { quantityOf, SECTIONS, templateOf, type Container } from './containers.ts';
import { valueAt } from './data.ts';
import type { Match } from './matching.ts';
import { podSpecPath } from './rendered.ts';
import { amountOf, areEqual, targetValues, withoutDecreases, type Values } from './values.ts';

const STARVED: Record<ResourceName, string> = {
  cpu: 'the workload was throttled, so its CPU is not lowered',
  memory: 'the workload was OOM-killed, so its memory is not lowered',
};

/** What becomes of one resource of one container. */
export interface Decision {
  container: Container;
  resource: ResourceName;
  written: Values;
  target: Values;
  /** Why `target` falls short of the recommendation. */
  refusal?: string;
}

export function workloadRefusal({ workload, advice }: Match, minConfidence: number): string | undefined {
  if (workload.obstacle) return `${workload.obstacle}, so edit it by hand`;
  if (advice.phase === 'RolledBack') return 'the agent rolled its last change back';
  if (advice.confidence < minConfidence) {
    return `its confidence of ${advice.confidence} is under --min-confidence ${minConfidence}`;
  }
  const hasPodResources = workload.layers.some(({ content }) =>
    valueAt(content, ...podSpecPath(workload), 'resources'),
  );
  return hasPodResources ? 'it sets resources for the whole pod, which its containers must fit into' : undefined;
}

export function decideContainer(match: Match, container: Container, advice: ContainerRecommendation): Decision[] {
  return ResourceName.map((resource): Decision => {
    const [request, limit] = SECTIONS.map((section) => quantityOf(container, { section, resource }));
    const written = { requests: amountOf(request, resource), limits: amountOf(limit, resource) };
    const unchanged = { container, resource, written, target: written };
    if ([request, limit].some((text) => text !== undefined && parseQuantity(text, resource) === undefined)) {
      return { ...unchanged, refusal: 'the manifest has a variable or something else that is no quantity there' };
    }

    const target = targetValues(written, advice, resource);
    if (areEqual(target, written)) return unchanged;
    const refusal = modeRefusal(match, resource) ?? heapRefusal(container, advice, resource);
    if (refusal) return { ...unchanged, refusal };

    const flags = [...match.advice.riskFlags, ...(advice.riskFlags ?? [])];
    if (!flags.includes(RESOURCE_RULES[resource].starvedFlag)) return { ...unchanged, target };
    const safe = withoutDecreases(written, target, {
      requests: amountOf(advice.current.requests?.[resource], resource),
      limits: amountOf(advice.current.limits?.[resource], resource),
    });
    return { ...unchanged, target: safe, refusal: areEqual(safe, target) ? undefined : STARVED[resource] };
  });
}

function modeRefusal({ workload, advice }: Match, resource: ResourceName): string | undefined {
  const own = resource === 'cpu' ? ANNOTATIONS.cpuMode : ANNOTATIONS.memoryMode;
  const key = workload.modes[own] === undefined ? ANNOTATIONS.mode : own;
  if (workload.modes[key] === 'off') return `the annotation ${key} is off`;
  return advice.modes?.[resource] === 'off' ? 'its mode is off on the hub' : undefined;
}

function heapRefusal(
  container: Container,
  advice: ContainerRecommendation,
  resource: ResourceName,
): string | undefined {
  if (resource !== 'memory') return undefined;
  // Metrics do not show a JVM's flags, so a report cannot know of them.
  const isFixed = advice.riskFlags?.includes('jvm-fixed-heap') === true || detectJvm(templateOf(container))?.maxHeap;
  return isFixed ? 'its JVM has a fixed heap. Use -XX:MaxRAMPercentage to let its memory be sized' : undefined;
}
