// The top layer: what a workload's own annotations say.
import { Mode, Profile, Strategy, type PolicyLayer, type RightsizingPolicySpec } from '../../../../generated/models.ts';
import { ANNOTATIONS } from '../../../../platform/domain/kubernetes/names.ts';
import type { Labels } from '../../../../platform/domain/kubernetes/objects.ts';

function specsByValue<T extends string>(
  values: readonly T[],
  specOf: (value: T) => RightsizingPolicySpec,
): Map<string, RightsizingPolicySpec> {
  return new Map(values.map((value) => [value, specOf(value)]));
}

/** A later one beats an earlier one. */
const MEANINGS = Object.entries({
  [ANNOTATIONS.mode]: specsByValue(Mode, (mode) => ({ cpu: { mode }, memory: { mode } })),
  [ANNOTATIONS.cpuMode]: specsByValue(Mode, (mode) => ({ cpu: { mode } })),
  [ANNOTATIONS.memoryMode]: specsByValue(Mode, (mode) => ({ memory: { mode } })),
  [ANNOTATIONS.strategy]: specsByValue(Strategy, (strategy) => ({ apply: { strategy } })),
  [ANNOTATIONS.profile]: specsByValue(Profile, (profile) => ({ profile })),
});

/** Only the annotations that resolution reads. Others may hold secrets, and never leave the cluster. */
export function policyAnnotations(annotations: Labels | undefined): Labels {
  const read: Labels = {};
  for (const [key] of MEANINGS) if (annotations?.[key] !== undefined) read[key] = annotations[key];
  return read;
}

export function annotationLayers(annotations: Labels | undefined, warnings: string[]): PolicyLayer[] {
  const layers: PolicyLayer[] = [];
  for (const [name, specs] of MEANINGS) {
    const value = annotations?.[name];
    if (value === undefined) continue;
    const spec = specs.get(value);
    if (spec) {
      layers.push({ source: 'annotation', name, applied: true, spec });
      continue;
    }
    const note = `"${value.slice(0, 64)}" is not one of ${[...specs.keys()].join(', ')}`;
    layers.push({ source: 'annotation', name, applied: false, note });
    warnings.push(`The annotation ${name} is skipped: ${note}.`);
  }
  return layers;
}
