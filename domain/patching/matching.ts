// Pairs each rendered workload with its recommendation, and only where there is no doubt.
import { groupBy, unique } from '../collections.ts';
import { workloadKey } from '../rightsizing/workload.ts';
import { listSome } from '../text.ts';
import type { Advice, Skip } from './advice.ts';
import { containersOf, homeOf } from './containers.ts';
import { originOf, type Rendered } from './rendered.ts';

export interface Match {
  workload: Rendered;
  advice: Advice;
}

export interface Matching {
  matches: Match[];
  skips: Skip[];
  unmatched: Advice[];
}

export function matchWorkloads(workloads: readonly Rendered[], allAdvice: readonly Advice[]): Matching {
  const byName = groupBy(allAdvice, ({ workload }) => `${workload.kind}/${workload.name}`);
  const claimed = new Set(workloads.map(({ namespace = '', kind, name }) => workloadKey({ namespace, kind, name })));
  const candidatesFor = ({ namespace, kind, name }: Rendered): Advice[] =>
    (byName.get(`${kind}/${name}`) ?? []).filter(({ workload }) =>
      namespace === undefined ? !claimed.has(workloadKey(workload)) : workload.namespace === namespace,
    );

  const found: Match[] = [];
  const skips: Skip[] = [];
  for (const workload of workloads) {
    const [advice, ...others] = candidatesFor(workload);
    if (advice && others.length === 0) found.push({ workload, advice });
    else if (advice) skips.push(withoutNamespace(workload, [advice, ...others]));
  }

  const matches: Match[] = [];
  for (const [advice, copies] of groupBy(found, (match) => match.advice)) {
    if (unique(copies.map(({ workload }) => placesOf(workload))).length === 1) matches.push(...copies);
    else skips.push(definedTwice(advice, copies));
  }
  const considered = new Set(workloads.flatMap(candidatesFor));
  return { matches, skips, unmatched: allAdvice.filter((advice) => !considered.has(advice)) };
}

/** Overlays that take their resources from the same places are one definition. */
function placesOf(workload: Rendered): string {
  return JSON.stringify(containersOf(workload).map((one) => [homeOf(one).file.path, homeOf(one).path]));
}

function withoutNamespace(workload: Rendered, candidates: Advice[]): Skip {
  const namespaces = listSome(candidates.map((advice) => advice.workload.namespace));
  return {
    subject: `${workload.kind}/${workload.name} in ${originOf(workload)}`,
    reason: `it names no namespace, and there are recommendations in ${namespaces}. Choose one with --namespace`,
  };
}

function definedTwice(advice: Advice, copies: Match[]): Skip {
  const origins = listSome(unique(copies.map(({ workload }) => originOf(workload))));
  return {
    subject: workloadKey(advice.workload),
    reason: `it is defined more than once, in ${origins}. Patch only the folder that this cluster is deployed from`,
  };
}
