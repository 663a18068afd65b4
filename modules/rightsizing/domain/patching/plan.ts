import type { WorkloadRef } from '../../../../generated/models.ts';
import { compareText } from '../../../../platform/domain/collections.ts';
import { descriptorOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import { compareWorkloads, workloadKey } from '../../../../platform/domain/workload.ts';
import { unpatchableKind, type Advice, type Skip } from './advice.ts';
import { renderFolder, type RenderedFolder } from './kustomize.ts';
import type { Folder } from './manifests.ts';
import { matchWorkloads, type Matching } from './matching.ts';
import { propose, type Change, type Proposal } from './proposals.ts';
import { isAutoscaler, type Rendered } from './rendered.ts';
import { sideEffectsOf } from './side-effects.ts';

export interface PlanOptions {
  /** For manifests that get none otherwise. */
  namespace?: string;
  minConfidence: number;
}

export interface Plan {
  changes: Change[];
  skips: Skip[];
  /** How many recommendations found their manifest. */
  matched: number;
  /** Recommendations for which there is no manifest. */
  unmatched: WorkloadRef[];
}

export function planPatch(folder: Folder, advice: readonly Advice[], options: PlanOptions): Plan {
  const rendered = renderFolder(folder);
  const { objects, ...matching } = findDeployed(
    rendered,
    advice.filter(({ workload }) => descriptorOf(workload.kind)),
    options,
  );
  const context = { autoscalers: objects.filter(isAutoscaler), configMaps: rendered.configMaps };
  const outcomes = matching.matches.map((match) => propose(match, context, options.minConfidence));

  const skips = [...advice.flatMap(withoutTemplate), ...[matching, ...outcomes].flatMap((outcome) => outcome.skips)];
  let proposals = outcomes.flatMap((outcome) => outcome.proposals);
  // Dropping one proposal can undermine another that shares a base or an anchor with it.
  for (;;) {
    const refused = firstOf([
      () => outsideTheFolder(proposals),
      () => sideEffectsOf(proposals, objects),
      () => unwritable(proposals, folder),
    ]);
    if (!refused) break;
    for (const [{ subject }, reason] of refused) skips.push({ subject, reason });
    proposals = proposals.filter((proposal) => !refused.has(proposal));
  }

  const changes = proposals.flatMap((proposal) => proposal.changes);
  return {
    changes: distinct(changes, ({ workload, edit }) => [workload, edit.file.path, edit.path]),
    skips: distinct(skips, (skip) => skip).sort((a, b) => compareText(a.subject, b.subject)),
    matched: matching.matches.length,
    unmatched: matching.unmatched.map(({ workload }) => workload).sort(compareWorkloads),
  };
}

function withoutTemplate({ workload }: Advice): Skip[] {
  return descriptorOf(workload.kind)
    ? []
    : [{ subject: workloadKey(workload), reason: unpatchableKind(workload.kind) }];
}

/** A base counts as deployed when there is a recommendation for one of its workloads that no overlay accounts for. */
function findDeployed(
  rendered: RenderedFolder,
  advice: readonly Advice[],
  options: PlanOptions,
): Matching & { objects: Rendered[] } {
  const placed = (objects: Rendered[]): Rendered[] =>
    objects.map((one) => ({ ...one, namespace: one.namespace ?? options.namespace }));
  const [outermost, bases] = [placed(rendered.outermost), placed(rendered.bases)];
  const first = matchWorkloads(outermost, advice);
  const rest = matchWorkloads(bases, first.unmatched);
  const deployed = new Set(rest.matches.map(({ workload }) => workload.overlay));
  return {
    objects: [...outermost, ...bases.filter(({ overlay }) => deployed.has(overlay))],
    matches: [...first.matches, ...rest.matches],
    skips: [...first.skips, ...rest.skips],
    unmatched: rest.unmatched,
  };
}

type Refusals = Map<Proposal, string>;

function firstOf(checks: (() => Refusals)[]): Refusals | undefined {
  for (const check of checks) {
    const refused = check();
    if (refused.size > 0) return refused;
  }
  return undefined;
}

function outsideTheFolder(proposals: Proposal[]): Refusals {
  return refuse(proposals, ({ edit: { file } }) =>
    file.outside ? `it is set in ${file.path}, outside the folder. Give the overlay a patch that sets it` : undefined,
  );
}

function unwritable(proposals: Proposal[], folder: Folder): Refusals {
  const obstacles = folder.obstaclesTo(proposals.flatMap(({ changes }) => changes.map(({ edit }) => edit)));
  return refuse(proposals, ({ edit }) => obstacles.get(edit));
}

function refuse(proposals: Proposal[], reasonFor: (change: Change) => string | undefined): Refusals {
  return new Map(
    proposals.flatMap((proposal) => {
      const reason = proposal.changes.map(reasonFor).find(Boolean);
      return reason ? [[proposal, reason]] : [];
    }),
  );
}

/** Overlays that agree say the same thing once each. */
function distinct<T>(items: T[], identityOf: (item: T) => unknown): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(identityOf(item)), item])).values()];
}
