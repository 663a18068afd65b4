// The rules that a schema cannot express. The CEL in crds/rightsizingpolicies.yaml must agree with them.
import type { PolicySelector, RightsizingPolicySpec } from '../../generated/models.ts';
import { isLabelKey, isLabelValue, LABEL_NAME_RULE } from '../kubernetes/labels.ts';
import { parseGlob } from './glob.ts';
import { windowProblems } from './window-syntax.ts';

/** For a spec that fits the schema. Each message names the field, the cause and the fix. */
export function specProblems(spec: RightsizingPolicySpec): string[] {
  return [
    ...selectorProblems(spec.selector ?? {}),
    ...ratioProblems(spec),
    ...windowProblems(spec.apply?.maintenanceWindows ?? [], 'spec.apply.maintenanceWindows'),
    ...windowProblems(spec.apply?.freezeWindows ?? [], 'spec.apply.freezeWindows'),
    ...boundsProblems(spec),
  ];
}

function selectorProblems(selector: PolicySelector): string[] {
  const { namespaces = [], excludeNamespaces = [], kinds = [], matchLabels = {} } = selector;
  return [
    ...globProblems(namespaces, 'spec.selector.namespaces'),
    ...globProblems(excludeNamespaces, 'spec.selector.excludeNamespaces'),
    ...repeats(kinds, 'spec.selector.kinds'),
    ...Object.entries(matchLabels).flatMap(([key, value]) => labelProblems(key, value)),
  ];
}

function globProblems(patterns: readonly string[], path: string): string[] {
  const malformed = patterns.flatMap((pattern, index) =>
    parseGlob(pattern)
      ? []
      : [`${path}[${index}] is not a name or a glob. Write one such as team-*, with every [ ] closed and not empty.`],
  );
  return [...malformed, ...repeats(patterns, path)];
}

function repeats(entries: readonly string[], path: string): string[] {
  return entries.flatMap((entry, index) => {
    const first = entries.indexOf(entry);
    return first < index ? [`${path}[${index}] repeats entry ${first}. Remove one of them.`] : [];
  });
}

function labelProblems(key: string, value: string): string[] {
  const path = `spec.selector.matchLabels[${JSON.stringify(key.slice(0, 100))}]`;
  if (!isLabelKey(key)) {
    return [`${path} is not a label key. Use ${LABEL_NAME_RULE}, after an optional prefix such as example.com/.`];
  }
  return isLabelValue(value) ? [] : [`${path} is not a label value. Use ${LABEL_NAME_RULE}.`];
}

function ratioProblems({ cpu = {} }: RightsizingPolicySpec): string[] {
  if (cpu.limits === 'ratio' && cpu.limitRatio === undefined) {
    return ['spec.cpu.limitRatio is missing, and limits is ratio. Give a multiple of the request, such as "2".'];
  }
  if (cpu.limits !== 'ratio' && cpu.limitRatio !== undefined) {
    return ['spec.cpu.limitRatio has no effect unless limits is ratio. Set limits to ratio, or remove it.'];
  }
  return [];
}

function boundsProblems({ hpa }: RightsizingPolicySpec): string[] {
  const { minUtilization = -Infinity, maxUtilization = Infinity } = hpa?.targetBounds ?? {};
  return minUtilization > maxUtilization
    ? ['spec.hpa.targetBounds.minUtilization is above maxUtilization. Lower it, or raise the maximum.']
    : [];
}
