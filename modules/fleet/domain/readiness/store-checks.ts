// The hub's checks of a metrics store, from what a survey found.
import type { DatasourceType, MetricsBinding } from '../../../../generated/models.ts';
import { formatMatcher, matchersOf } from '../../../../platform/domain/matchers.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import type { HubCheckId } from './catalog.ts';
import { advice, pass, problem, unknown, type Finding, type Findings } from './finding.ts';
import { checkAllocatable, checkGpus, checkNodeLabels } from './node-checks.ts';
import * as pods from './pod-checks.ts';
import { reachStore } from './remedies.ts';
import { foundAnything, type Survey, type SurveyContext } from './survey.ts';

const SERIES_CHECKS = {
  'metrics.cadvisor': pods.checkCadvisor,
  'metrics.ksm-owners': pods.checkOwners,
  'metrics.ksm-resources': pods.checkRequests,
  'metrics.freshness': pods.checkFreshness,
  'metrics.owner-join': pods.checkOwnerJoin,
  'metrics.scrape-interval': pods.checkScrapeInterval,
  'metrics.history': pods.checkHistory,
  'metrics.throttling': pods.checkThrottling,
  'metrics.restarts-oom': pods.checkRestarts,
  'metrics.hpa': pods.checkAutoscalers,
  'metrics.node-labels': checkNodeLabels,
  'metrics.node-allocatable': checkAllocatable,
  'metrics.dcgm': checkGpus,
} satisfies Partial<Record<HubCheckId, (survey: Survey, context: SurveyContext) => Finding>>;

export const REACHED: Findings = { 'datasource.reachable': pass('The query API answers.') };

/** The sample has usage, owners and requests up to now, but no scrapes or series that could be looked at. */
export const OF_THE_SAMPLE: Findings = {
  ...forEachSeriesCheck(unknown('Does not apply: a sample cluster has no metrics store.')),
  'datasource.reachable': pass('This is a sample cluster, which the hub generates by itself.'),
  'metrics.cluster-label': pass('The sample has a cluster of this name.'),
  'metrics.cadvisor': pass('CPU and memory usage is generated.'),
  'metrics.ksm-owners': pass('Usage is generated for each workload.'),
  'metrics.ksm-resources': pass('Requests are generated.'),
  'metrics.freshness': pass('Usage is generated up to the time of each run.'),
};

export function unreachable(cause: string, storeType: DatasourceType): Findings {
  const skipped = notChecked('datasource.reachable');
  return {
    ...forEachSeriesCheck(skipped),
    'datasource.reachable': problem(cause, reachStore(storeType)),
    'metrics.cluster-label': skipped,
  };
}

/** A binding without matchers cannot be the reason why nothing is found. */
export function isMismatch(survey: Survey, binding: MetricsBinding): boolean {
  return !foundAnything(survey) && matchersOf(binding).length > 0;
}

/** `labelValues` are needed for a mismatch only. The empty one stands for series without the label. */
export function judgeSurvey(survey: Survey, context: SurveyContext, labelValues: string[]): Findings {
  const { binding } = context;
  const matchers = matchersOf(binding).map(formatMatcher).join(', ');
  if (isMismatch(survey, binding)) {
    const suggestions = labelValues.filter(Boolean).join(',');
    const message = `No series of cAdvisor or kube-state-metrics in the last hour matches ${matchers}.`;
    return {
      ...REACHED,
      ...forEachSeriesCheck(notChecked('metrics.cluster-label')),
      'metrics.cluster-label': problem(
        message,
        advice(howToMatch(binding, labelValues)),
        suggestions ? { suggestions } : undefined,
      ),
    };
  }
  return {
    ...REACHED,
    'metrics.cluster-label': pass(
      matchers ? `There are series for ${matchers}.` : 'The whole store counts as this cluster.',
    ),
    ...Object.fromEntries(Object.entries(SERIES_CHECKS).map(([id, check]) => [id, check(survey, context)])),
  };
}

export function notChecked(because: HubCheckId): Finding {
  return unknown(`Not checked, because ${because} fails.`);
}

function howToMatch({ clusterLabel, clusterLabelValue = '' }: MetricsBinding, labelValues: string[]): string {
  const others = labelValues.filter(Boolean);
  if (!clusterLabel || labelValues.includes(clusterLabelValue)) {
    return "Correct or remove metrics.extraMatchers in the cluster's binding.";
  }
  if (others.length > 0) {
    return `Set metrics.clusterLabelValue in the cluster's binding to one of: ${listSome(others, 10)}.`;
  }
  if (labelValues.length > 0) {
    return (
      `No series has the label ${clusterLabel}. If the store holds this cluster alone, set metrics.clusterLabel to "" ` +
      "in the cluster's binding; otherwise set it to the label that tells clusters apart."
    );
  }
  return `The store has no cluster at all. Send it the series of cAdvisor and kube-state-metrics, with the label ${clusterLabel}.`;
}

function forEachSeriesCheck(finding: Finding): Findings {
  return Object.fromEntries(Object.keys(SERIES_CHECKS).map((id) => [id, finding]));
}
