// Where a workload stands on the hub, in words for the command line and the console alike.
import {
  type ResourceName,
  type ContainerRecommendation,
  type ContainerResources,
  type EffectivePolicy,
  type SavingsSplit,
  type WorkloadHeader,
} from '../../../../generated/models.ts';
import { sumOf, unique } from '../../../../platform/domain/collections.ts';
import { amountIn, sameSize, sizeIn } from '../../../../platform/domain/kubernetes/sizes.ts';
import { formatQuantity } from '../../../../platform/domain/quantity.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import { limitChange, readable } from './amounts.ts';

/** What an agent has, or will next set. Either may name containers that are not advised on. */
export interface Progress {
  live?: ContainerResources[];
  nextStep?: ContainerResources[];
}

type Criterion = NonNullable<EffectivePolicy['unknownCriteria']>[number];

const CRITERIA: Record<Criterion, string> = {
  labels: "the workload's labels",
  annotations: 'its annotations',
  'cluster-policies': 'the policies that were made in the cluster itself',
};

export function describeExclusion({ exclusion, mayBeExcludedBy = [] }: Partial<WorkloadHeader>): string | undefined {
  if (exclusion === 'excluded') return 'Both modes are off. It cannot be approved, and counts in no saving.';
  if (exclusion !== 'uncertain') return undefined;
  return (
    `A policy that selects by labels may exclude it (${listSome(mayBeExcludedBy)}), and no agent has reported its ` +
    'labels. Check them before you change it.'
  );
}

export function describeUnknownCriteria({ unknownCriteria }: EffectivePolicy): string | undefined {
  if (!unknownCriteria) return undefined;
  const unknown = new Intl.ListFormat('en').format(unknownCriteria.map((criterion) => CRITERIA[criterion]));
  return `No agent has reported ${unknown}, so the hub cannot take them into account.`;
}

/** Each limit that changes, with its container's name where there are several. */
export function limitMoves(containers: readonly ContainerRecommendation[], resource: ResourceName): string[] {
  return containers
    .filter((one) => sizeIn(one.current, resource).limit !== sizeIn(one.recommended, resource).limit)
    .map((one) => `${containers.length > 1 ? `${one.name} ` : ''}limit ${limitChange(one, resource)}`);
}

/**
 * One pod's request as it runs now, where the last run saw another, and after a step that stops short of the target.
 */
export function podProgress(
  containers: readonly ContainerRecommendation[],
  { live = [], nextStep = [] }: Progress,
  resource: ResourceName,
): string[] {
  const total = (sizes: readonly ContainerResources[]): number =>
    sumOf(containers, ({ name, current }) => {
      const known = sizes.filter((one) => one.name === name).map((one) => amountIn(one.requests, resource));
      return known.find((amount) => amount !== undefined) ?? amountIn(current.requests, resource) ?? 0;
    });
  const [seen, now, next] = [total([]), total(live), total([...nextStep, ...live])];
  const target = sumOf(containers, ({ recommended }) => amountIn(recommended.requests, resource) ?? 0);
  const inWords = (amount: number): string => readable(formatQuantity(amount, resource), resource);
  return [
    ...(now === seen ? [] : [`live ${inWords(now)}`]),
    ...(next === now || next === target ? [] : [`next step ${inWords(next)}`]),
  ];
}

/** One container's request and limit as it runs now, and after a step that stops short of the target. */
export function containerProgress(
  { name, recommended }: ContainerRecommendation,
  { live, nextStep }: Progress,
  resource: ResourceName,
): { live?: string; nextStep?: string } {
  const [now, next] = [live, nextStep].map((sizes) => sizes?.find((one) => one.name === name));
  const inWords = ({ requests, limits }: ContainerResources): string =>
    `request ${readable(requests?.[resource], resource)}, limit ${readable(limits?.[resource], resource)}`;
  const isShort = next?.requests?.[resource] && !sameSize(sizeIn(next, resource), sizeIn(recommended, resource));
  return { live: now && inWords(now), nextStep: isShort ? inWords(next) : undefined };
}

/** The reasons, each with its sentences. A mode that is off shows as such. */
export function heldBackIn(containers: readonly ContainerRecommendation[] = []): { reason: string; why: string }[] {
  const all = containers.flatMap(({ heldBack = [] }) => heldBack).filter(({ reason }) => reason !== 'ModeOff');
  return unique(all.map(({ reason }) => reason)).map((reason) => ({
    reason,
    why: unique(all.filter((held) => held.reason === reason).map(({ message }) => message)).join(' '),
  }));
}

/** "$30.00 a month, beside $4.00 of needed increases". */
export function describeSplit({ savings, increases }: SavingsSplit, dollars: (usd: number) => string): string {
  const beside = increases.total > 0 ? `, beside ${dollars(increases.total)} of needed increases` : '';
  return `${dollars(savings.total)} a month${beside}`;
}
