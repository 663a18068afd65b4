// Lays what a workload's manifests say over what its recommendation knows.
import { ResourceName, type OriginalValues } from '../../../../generated/models.ts';
import { textAt } from '../../../../platform/domain/json-data.ts';
import { ANNOTATIONS } from '../../../../platform/domain/kubernetes/names.ts';
import type { ContainerSpec, PodSpec } from '../../../../platform/domain/kubernetes/objects.ts';
import { allContainers, containerIn } from '../../../../platform/domain/kubernetes/pods.ts';
import {
  amountIn,
  findSlot,
  sizeAt,
  sized,
  slotsOf,
  toResources,
  type Size,
  type Slot,
} from '../../../../platform/domain/kubernetes/sizes.ts';
import { factsOf, withTemplates, type Facts, type HeldBack } from '../planning/facts.ts';
import type { Advice } from './advice.ts';
import { autoscalersOf, declaredScaling, type Target } from './autoscalers.ts';
import { withConfigMaps, type ConfigMaps } from './config-maps.ts';
import { containersOf, lastValueOf, templateOf, type Container } from './containers.ts';
import type { Match } from './matching.ts';
import type { Rendered } from './rendered.ts';
import { admitted, writtenSize } from './written.ts';

/** The folder's other objects that bear on sizing. */
export interface ManifestContext {
  autoscalers: readonly Rendered[];
  configMaps: ConfigMaps;
}

/** One resource of a container that the manifests have. */
export interface ManifestSlot extends Slot {
  place: Container;
  /** Absent when it is no quantity. */
  written?: Size;
  /** Where the plan starts. What the manifest leaves out of this is a default of the namespace. */
  from: Size;
}

export interface ManifestFacts {
  facts: Facts;
  slots: ManifestSlot[];
  target?: Target;
}

/**
 * The sizes and the target are those that the recommendation saw, or the `original` ones, and not those of the
 * manifests. So the plan is the same before and after it is written, and the manifests can be compared with it.
 */
export function manifestFacts(
  match: Match,
  { autoscalers, configMaps }: ManifestContext,
  original?: OriginalValues,
): ManifestFacts {
  const { advice, workload } = match;
  const known = factsOf(advice);
  const containers = containersOf(workload);
  const slots = containers.flatMap((place) =>
    ResourceName.map((resource): ManifestSlot => {
      const slot = { container: place.name, resource };
      const written = writtenSize(place, resource);
      const seen = knowsSizes(advice, place.name) ? sizeAt(known.pod, slot) : undefined;
      return { ...slot, place, written, from: originalSize(original, slot, seen) ?? seen ?? admitted(written ?? {}) };
    }),
  );
  const absent = allContainers(known.pod).filter(({ name }) => !containers.some((one) => one.name === name));
  const { hpa, target } = declaredScaling(known, workload, autoscalersOf(match, autoscalers));
  const templates = containers.map((container) => withConfigMaps(templateOf(container), configMaps));
  const facts = {
    ...withTemplates(known, templates),
    pod: podOf(containers, slots, known.pod),
    hpa: hpa && { ...hpa, currentTarget: original?.hpaTarget ?? hpa.currentTarget },
    vetoes: [...slotsOf(absent).map(notInManifest), ...slots.flatMap((slot) => vetoOf(slot, workload))],
  };
  return { facts, slots, target };
}

/** A usage file may come without requests, and a report that was written by hand need not state any. */
function knowsSizes({ containers, facts }: Advice, name: string): boolean {
  const advised = containers.find((container) => container.name === name);
  const hasRequest = ResourceName.some((resource) => amountIn(advised?.current.requests, resource));
  return !advised || hasRequest || (advised.demand !== undefined && !facts?.requestsUnknown);
}

function originalSize(original: OriginalValues | undefined, slot: Slot, seen: Size | undefined): Size | undefined {
  const held = findSlot(original?.sizes ?? [], slot);
  const amount = (quantity?: string): number | undefined => amountIn({ [slot.resource]: quantity }, slot.resource);
  return held && admitted({ request: amount(held.request), limit: amount(held.limit) }, { limit: seen?.limit });
}

/** The manifests' containers, and those that only the running pod has. */
function podOf(containers: Container[], slots: ManifestSlot[], running: PodSpec): PodSpec {
  const specOf = (place: Container): ContainerSpec => ({
    name: place.name,
    restartPolicy: textAt(lastValueOf(place, 'restartPolicy')),
    resources: toResources(slots.filter((slot) => slot.place === place).map((slot) => sized(slot, slot.from))),
  });
  const own = {
    containers: containers.filter(({ init }) => !init).map(specOf),
    initContainers: containers.filter(({ init }) => init).map(specOf),
  };
  const isInjected = ({ name }: ContainerSpec): boolean => !containerIn(own, name);
  return {
    containers: [...own.containers, ...running.containers.filter(isInjected)],
    initContainers: [...(running.initContainers ?? []).filter(isInjected), ...own.initContainers],
  };
}

function notInManifest(slot: Slot): HeldBack {
  const message = 'the manifest has no such container. If it is injected, size it where it comes from';
  return { ...slot, reason: 'NotInManifest', message };
}

function vetoOf({ container, resource, written }: ManifestSlot, { modes }: Rendered): HeldBack[] {
  const own = resource === 'cpu' ? ANNOTATIONS.cpuMode : ANNOTATIONS.memoryMode;
  const key = modes[own] === undefined ? ANNOTATIONS.mode : own;
  if (modes[key] === 'off')
    return [{ container, resource, reason: 'ModeOff', message: `the annotation ${key} is off` }];
  const message = 'the manifest has a variable or something else that is no quantity there';
  return written ? [] : [{ container, resource, reason: 'NoQuantity', message }];
}
