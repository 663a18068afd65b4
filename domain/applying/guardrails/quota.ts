import { ResourceName } from '../../../generated/models.ts';
import type { PodSpec, ResourceQuota } from '../../kubernetes/objects.ts';
import { meets } from '../../kubernetes/selectors.ts';
import { formatQuantity, parseQuantity } from '../../quantity.ts';
import { allContainers } from '../../kubernetes/pods.ts';
import { podTotal, qosClass } from '../../kubernetes/pod-resources.ts';
import { amountIn, sizeIn, type Size } from '../../kubernetes/sizes.ts';

/** `replaced` pods go from `before` to `after`, while up to `added` more exist beside them. */
export interface Demand {
  before: PodSpec;
  after: PodSpec;
  replaced: number;
  added: number;
}

interface Counted {
  key: string;
  resource: ResourceName;
  field: keyof Size;
}

const COUNTED: Counted[] = ResourceName.flatMap((resource) => [
  { key: resource, resource, field: 'request' },
  { key: `requests.${resource}`, resource, field: 'request' },
  { key: `limits.${resource}`, resource, field: 'limit' },
]);

/** Why a quota would refuse one of the pods. */
export function quotaShortfall(quotas: readonly ResourceQuota[], demand: Demand): string | undefined {
  return quotas
    .filter((quota) => covers(quota, demand.after))
    .flatMap((quota) => [
      podShortfall(quota, demand),
      ...COUNTED.map((counted) => resourceShortfall(quota, demand, counted)),
    ])
    .find(Boolean);
}

function podShortfall({ metadata, spec, status }: ResourceQuota, { added }: Demand): string | undefined {
  const count = (text: string | undefined): number | undefined => parseQuantity(text ?? '', 'memory');
  const isFull = (key: string): boolean =>
    added > 0 && (count(status?.used?.[key]) ?? 0) + added > (count(spec?.hard?.[key]) ?? Infinity);
  if (!['pods', 'count/pods'].some(isFull)) return undefined;
  return `The ResourceQuota ${metadata.name} has no room for the ${added} more pods of a rollout. Raise it.`;
}

function resourceShortfall(
  { metadata, spec, status }: ResourceQuota,
  demand: Demand,
  { key, resource, field }: Counted,
): string | undefined {
  const { before, after, replaced, added } = demand;
  const hard = parseQuantity(spec?.hard?.[key] ?? '', resource);
  if (hard === undefined) return undefined;
  const quota = `ResourceQuota ${metadata.name}`;
  const isSetIn = (pod: PodSpec): boolean =>
    allContainers(pod).every(({ resources }) => sizeIn(resources, resource)[field]);
  if (isSetIn(before) && !isSetIn(after)) return `The ${quota} counts ${key}, so every container must keep one.`;

  const totalOf = (pod: PodSpec): number =>
    (podTotal(pod, resource)[field] ?? 0) + (amountIn(pod.overhead, resource) ?? 0);
  const needed = added * totalOf(after) + replaced * Math.max(0, totalOf(after) - totalOf(before));
  const free = Math.max(0, hard - (parseQuantity(status?.used?.[key] ?? '', resource) ?? 0));
  if (needed <= free) return undefined;
  const [more, left] = [formatQuantity(needed, resource), formatQuantity(free, resource)];
  const surge = added > 0 ? `, with ${added} more at once during the rollout` : '';
  return `The pods would need ${more} more ${key}${surge}, and the ${quota} has ${left} left. Raise it.`;
}

function covers({ spec }: ResourceQuota, pod: PodSpec): boolean {
  const scopes = [
    ...(spec?.scopes ?? []).map((scopeName) => ({ scopeName, operator: 'Exists', values: undefined })),
    ...(spec?.scopeSelector?.matchExpressions ?? []),
  ];
  const [isBestEffort, terminates] = [qosClass(pod) === 'BestEffort', pod.activeDeadlineSeconds !== undefined];
  const simple: Partial<Record<string, boolean>> = {
    BestEffort: isBestEffort,
    NotBestEffort: !isBestEffort,
    Terminating: terminates,
    NotTerminating: !terminates,
  };
  // A scope that is not known here is taken to apply, which can only hold a change back.
  return scopes.every(({ scopeName, operator, values }) =>
    scopeName === 'PriorityClass'
      ? meets(operator, values, pod.priorityClassName || undefined)
      : (simple[scopeName] ?? true),
  );
}
