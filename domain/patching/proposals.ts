// Turns the recommendation of one workload into edits.
import type { ResourceName } from '../../generated/models.ts';
import { groupBy } from '../collections.ts';
import { formatOptionalQuantity } from '../quantity.ts';
import { workloadKey } from '../rightsizing/workload.ts';
import type { Skip } from './advice.ts';
import { autoscalersOf, coordinate, watchedResources, type Target } from './autoscalers.ts';
import { containersOf, editOf, quantityOf, SECTIONS, type Field } from './containers.ts';
import { decideContainer, workloadRefusal, type Decision } from './guards.ts';
import type { Edit } from './manifests.ts';
import type { Match } from './matching.ts';
import type { Rendered } from './rendered.ts';
import { areEqual } from './values.ts';

export const TARGET_FIELD = 'target';

export interface Change {
  /** The key of the workload that it is for. */
  workload: string;
  object: Rendered;
  /** Absent for an autoscaler's target. */
  container?: string;
  /** Such as `requests.cpu`. */
  field: string;
  from?: string;
  to?: string;
  edit: Edit;
}

/** Changes that are made together or not at all. */
export interface Proposal {
  subject: string;
  changes: Change[];
}

export function fieldName({ section, resource }: Field): string {
  return `${section}.${resource}`;
}

export function propose(
  match: Match,
  autoscalers: readonly Rendered[],
  minConfidence: number,
): { proposals: Proposal[]; skips: Skip[] } {
  const key = workloadKey(match.advice.workload);
  const containers = containersOf(match.workload);
  const skips: Skip[] = [];
  const wanted = match.advice.containers.flatMap((advice) => {
    const container = containers.find(({ name }) => name === advice.name);
    if (container) return decideContainer(match, container, advice);
    const reason = 'the manifest has no such container. If it is injected, size it where it comes from';
    skips.push({ subject: `${key} ${advice.name}`, reason });
    return [];
  });

  const refusal = workloadRefusal(match, minConfidence);
  if (refusal && (match.workload.obstacle !== undefined || wanted.some(isChange))) {
    return { proposals: [], skips: [{ subject: key, reason: refusal }] };
  }

  const { decisions, targets, coupled } = withAutoscalers(match, autoscalersOf(match.workload, autoscalers), wanted);
  for (const { container, resource, refusal: reason } of decisions) {
    if (reason) skips.push({ subject: `${key} ${container.name} ${resource}`, reason });
  }
  const changes = [...decisions.flatMap((decision) => changesOf(match, decision)), ...targets];
  // A target is right only for the requests that it was worked out from.
  const groups = groupBy(changes, ({ container = '' }) => (coupled ? key : `${key} ${container}`));
  return { proposals: [...groups].map(([subject, together]) => ({ subject, changes: together })), skips };
}

function withAutoscalers(
  match: Match,
  autoscalers: Rendered[],
  wanted: Decision[],
): { decisions: Decision[]; targets: Change[]; coupled: boolean } {
  const watched = watchedResources(match.advice, autoscalers);
  const refusals = new Map<ResourceName, string>();
  const targets: Change[] = [];
  for (const resource of watched) {
    const decisions = wanted.filter((decision) => decision.resource === resource);
    const outcome = coordinate(match, autoscalers, resource, decisions);
    if ('refusal' in outcome) refusals.set(resource, outcome.refusal);
    else if (outcome.percent !== outcome.target.percent && decisions.some(isChange)) {
      targets.push(targetChange(match, outcome.target, outcome.percent));
    }
  }
  const decisions = wanted.map((decision) => {
    const refusal = refusals.get(decision.resource);
    return refusal && isChange(decision) ? { ...decision, target: decision.written, refusal } : decision;
  });
  return { decisions, targets, coupled: watched.length > refusals.size };
}

function isChange({ written, target }: Decision): boolean {
  return !areEqual(written, target);
}

function changesOf({ workload, advice }: Match, { container, resource, written, target }: Decision): Change[] {
  return SECTIONS.filter((section) => target[section] !== written[section]).map((section) => {
    const field = { section, resource };
    const to = formatOptionalQuantity(target[section], resource);
    return {
      workload: workloadKey(advice.workload),
      object: workload,
      container: container.name,
      field: fieldName(field),
      from: quantityOf(container, field),
      to,
      edit: editOf(container, field, to),
    };
  });
}

function targetChange({ advice }: Match, { autoscaler, file, path, percent }: Target, value: number): Change {
  return {
    workload: workloadKey(advice.workload),
    object: autoscaler,
    field: TARGET_FIELD,
    from: `${percent}`,
    to: `${value}`,
    edit: { file, path, value },
  };
}
