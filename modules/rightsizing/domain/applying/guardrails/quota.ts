import { ResourceName } from '../../../../../generated/models.ts';
import { sumOf } from '../../../../../platform/domain/collections.ts';
import type { PodSpec, ResourceQuota } from '../../../../../platform/domain/kubernetes/objects.ts';
import { podTotal, qosClass } from '../../../../../platform/domain/kubernetes/pod-resources.ts';
import { allContainers } from '../../../../../platform/domain/kubernetes/pods.ts';
import { meets } from '../../../../../platform/domain/kubernetes/selectors.ts';
import { amountIn, sizeIn, type Size } from '../../../../../platform/domain/kubernetes/sizes.ts';
import { formatQuantity, parseQuantity } from '../../../../../platform/domain/quantity.ts';
import type { QuotaClaim } from '../state.ts';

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

const POD_COUNTS = ['pods', 'count/pods'];

/** Why a quota would refuse one of the pods, once the changes under way have taken what they claim. */
export function quotaShortfall(
  quotas: readonly ResourceQuota[],
  demand: Demand,
  claims: readonly QuotaClaim[] = [],
): string | undefined {
  return quotas
    .filter((quota) => covers(quota, demand.after))
    .flatMap((quota) => {
      const claimed = (key: string): number =>
        sumOf(claims, (claim) => (claim.quota === quota.metadata.name && claim.key === key ? claim.amount : 0));
      return [
        ...POD_COUNTS.map((key) => podShortfall(quota, demand, key, claimed(key))),
        ...COUNTED.map((counted) => resourceShortfall(quota, demand, counted, claimed(counted.key))),
      ];
    })
    .find(Boolean);
}

/** A quota counts a pod only once it exists, so a change keeps this much from the others until it is done. */
export function quotaClaims(quotas: readonly ResourceQuota[], demand: Demand): QuotaClaim[] {
  const needs = [
    ...POD_COUNTS.map((key) => ({ key, amount: demand.added })),
    ...COUNTED.map((counted) => ({ key: counted.key, amount: neededOf(demand, counted) })),
  ];
  return quotas
    .filter((quota) => covers(quota, demand.after))
    .flatMap(({ metadata, spec }) =>
      needs
        .filter(({ key, amount }) => amount > 0 && spec?.hard?.[key])
        .map((need) => ({ quota: metadata.name, ...need })),
    );
}

/** Changes when one of them is raised, lowered, added or removed. */
export function quotaFingerprint(quotas: readonly ResourceQuota[]): string {
  return quotas
    .map(({ metadata, spec }) => `${metadata.name} ${JSON.stringify(spec?.hard ?? {})}`)
    .sort()
    .join(' ');
}

function podShortfall(
  { metadata, spec, status }: ResourceQuota,
  { added }: Demand,
  key: string,
  claimed: number,
): string | undefined {
  const count = (text: string | undefined): number | undefined => parseQuantity(text ?? '', 'memory');
  const free = (count(spec?.hard?.[key]) ?? Infinity) - (count(status?.used?.[key]) ?? 0);
  if (added === 0 || added <= free - claimed) return undefined;
  return `The ResourceQuota ${metadata.name} has no room for the ${added} more pods of a rollout. ${remedy(added <= free)}`;
}

function resourceShortfall(
  { metadata, spec, status }: ResourceQuota,
  demand: Demand,
  counted: Counted,
  claimed: number,
): string | undefined {
  const { before, after, added } = demand;
  const { key, resource, field } = counted;
  const hard = parseQuantity(spec?.hard?.[key] ?? '', resource);
  if (hard === undefined) return undefined;
  const quota = `ResourceQuota ${metadata.name}`;
  const isSetIn = (pod: PodSpec): boolean =>
    allContainers(pod).every(({ resources }) => sizeIn(resources, resource)[field]);
  if (isSetIn(before) && !isSetIn(after)) return `The ${quota} counts ${key}, so every container must keep one.`;

  const needed = neededOf(demand, counted);
  const unused = hard - (parseQuantity(status?.used?.[key] ?? '', resource) ?? 0);
  const free = Math.max(0, unused - claimed);
  if (needed <= free) return undefined;
  const [more, left] = [formatQuantity(needed, resource), formatQuantity(free, resource)];
  const surge = added > 0 ? `, with ${added} more at once during the rollout` : '';
  return `The pods would need ${more} more ${key}${surge}, and the ${quota} has ${left} left. ${remedy(needed <= unused)}`;
}

function neededOf({ before, after, replaced, added }: Demand, { resource, field }: Counted): number {
  const totalOf = (pod: PodSpec): number =>
    (podTotal(pod, resource)[field] ?? 0) + (amountIn(pod.overhead, resource) ?? 0);
  return added * totalOf(after) + replaced * Math.max(0, totalOf(after) - totalOf(before));
}

function remedy(isClaimed: boolean): string {
  return isClaimed ? 'The rest is reserved for changes under way.' : 'Raise it.';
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
