// The rules that a schema cannot express. The CEL in crds/rightsizingpolicies.yaml must agree with them, except that it
// does not compare quantities or parse PromQL.
import type { PolicySelector, RightsizingPolicySpec } from '../../../../generated/models.ts';
import { parseGlob } from '../../../../platform/domain/glob.ts';
import { isLabelKey, isLabelValue, LABEL_NAME_RULE } from '../../../../platform/domain/kubernetes/labels.ts';
import { parseQuantity } from '../../../../platform/domain/quantity.ts';
import { REQUEST_BOUNDS } from './fields.ts';
import { queryProblem } from './health-query.ts';
import { windowProblems } from './window-syntax.ts';

/** For a spec that fits the schema. Each message names the field, the cause and the fix. */
export function specProblems(spec: RightsizingPolicySpec): string[] {
  return [
    ...selectorProblems(spec.selector ?? {}),
    ...ratioProblems(spec),
    ...windowProblems(spec.apply?.maintenanceWindows ?? [], 'spec.apply.maintenanceWindows'),
    ...windowProblems(spec.apply?.freezeWindows ?? [], 'spec.apply.freezeWindows'),
    ...boundsProblems(spec),
    ...requestBoundsProblems(spec),
    ...healthProblems(spec),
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

function requestBoundsProblems({ guardrails = {} }: RightsizingPolicySpec): string[] {
  return REQUEST_BOUNDS.flatMap(({ resource, min, max }) => {
    const [least, most] = [min, max].map((field) => parseQuantity(guardrails[field] ?? '', resource));
    if (most === 0) return `spec.guardrails.${max} is zero. Give the largest request, or leave it out.`;
    return (least ?? 0) > (most ?? Infinity)
      ? `spec.guardrails.${min} is above ${max}. Lower it, or raise the maximum.`
      : [];
  });
}

function boundsProblems({ hpa }: RightsizingPolicySpec): string[] {
  const { minUtilization = -Infinity, maxUtilization = Infinity } = hpa?.targetBounds ?? {};
  return minUtilization > maxUtilization
    ? ['spec.hpa.targetBounds.minUtilization is above maxUtilization. Lower it, or raise the maximum.']
    : [];
}

function healthProblems({ guardrails }: RightsizingPolicySpec): string[] {
  const path = 'spec.guardrails.rollback.health';
  const { query, min, max } = guardrails?.rollback?.health ?? {};
  const hasBound = (min ?? max) !== undefined;
  if (!query) return hasBound ? [`${path} has a bound and no query. Give both in the same policy.`] : [];
  if (!hasBound) return [`${path} has a query and no bound. Give min or max, such as "0.01".`];
  if (Number(min) > Number(max)) return [`${path}.min is above max. Lower it, or raise the maximum.`];
  const problem = queryProblem(query);
  return problem ? [`${path}.query ${problem}`] : [];
}
