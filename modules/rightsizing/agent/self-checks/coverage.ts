import { layerTypeOf } from '../../domain/policy/candidate.ts';
import { reachesNamespace } from '../../domain/policy/selector.ts';
import { pass } from '../../../fleet/domain/readiness/finding.ts';
import { countOf, listSome } from '../../../../platform/domain/text.ts';
import type { Finding, SelfCheckInput } from './finding.ts';

const MOST_IN_DETAILS = 50;

/** It only informs: leaving a namespace out is a choice. */
export function checkCoverage({ namespaces, policies }: SelfCheckInput): Finding {
  const selectors = policies.filter((policy) => layerTypeOf(policy) === 'policy').map(({ spec }) => spec.selector);
  if (selectors.length === 0) return pass('There is no policy yet, so every namespace follows the defaults.');

  const excluded = namespaces.filter((name) => !selectors.some((selector) => reachesNamespace(selector, name))).sort();
  if (excluded.length === 0) return pass('Some policy covers every namespace.');
  return {
    ...pass(
      `No policy covers ${countOf(excluded.length, 'namespace')}, where the defaults apply: ${listSome(excluded)}.`,
    ),
    details: { excluded: listSome(excluded, MOST_IN_DETAILS) },
  };
}
