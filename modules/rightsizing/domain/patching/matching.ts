// Pairs each rendered workload with its recommendation, and only where there is no doubt.
import { groupBy, unique } from '../../../../platform/domain/collections.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import { workloadKey } from '../../../../platform/domain/workload.ts';
import type { Advice, Skip } from './advice.ts';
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
    if (copies.length === 1) matches.push(...copies);
    else skips.push(definedTwice(advice, copies));
  }
  const considered = new Set(workloads.flatMap(candidatesFor));
  return { matches, skips, unmatched: allAdvice.filter((advice) => !considered.has(advice)) };
}

function withoutNamespace(workload: Rendered, candidates: Advice[]): Skip {
  const namespaces = listSome(candidates.map((advice) => advice.workload.namespace));
  const way = workload.overlay
    ? 'Set "namespace:" in its kustomization, or patch only that folder and choose one with --namespace'
    : 'Choose one with --namespace';
  return {
    subject: `${workload.kind}/${workload.name} in ${originOf(workload)}`,
    reason: `it names no namespace, and there are recommendations in ${namespaces}. ${way}`,
  };
}

function definedTwice(advice: Advice, copies: Match[]): Skip {
  const origins = listSome(unique(copies.map(({ workload }) => originOf(workload))));
  const way = copies.every(({ workload }) => workload.overlay)
    ? 'Say which is which: set another "namespace:" in each kustomization, or patch only the folder that this cluster ' +
      'is deployed from. Where they share a base, also give that overlay a patch with "resources: {}" for each container'
    : 'Patch only the folder that this cluster is deployed from';
  return { subject: workloadKey(advice.workload), reason: `it is defined more than once, in ${origins}. ${way}` };
}
