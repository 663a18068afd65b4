import type { ClusterName, MetricsBinding } from '../../../generated/models.ts';
import {
  DEFAULT_CLUSTER_LABEL,
  isReservedLabel,
  MATCHER_EXAMPLE,
  parseMatcher,
} from '../../../platform/domain/matchers.ts';
import { Problem } from '../../../platform/domain/problem.ts';

/** The store that `--prometheus-url` names. */
export const LOCAL_DATASOURCE = 'local';
export const SAMPLE_DATASOURCE = 'sample';
/** For the one cluster in a store that has no cluster label. */
export const UNLABELLED_CLUSTER = 'default';

/** Checks a binding, fills in its defaults and drops unknown fields. */
export function resolveBinding(cluster: ClusterName, given: MetricsBinding | undefined): MetricsBinding {
  const { datasourceId, clusterLabel, clusterLabelValue, extraMatchers, jobNames } = given ?? {
    datasourceId: LOCAL_DATASOURCE,
    clusterLabel: DEFAULT_CLUSTER_LABEL,
  };
  if (isReservedLabel(clusterLabel)) {
    throw new Problem(
      400,
      'invalid_metrics',
      `metrics.clusterLabel cannot be ${clusterLabel}, which names the metric.`,
    );
  }
  const invalid = extraMatchers?.find((text) => !parseMatcher(text));
  if (invalid !== undefined) {
    throw new Problem(400, 'invalid_metrics', `${invalid} is not one label matcher. Write it like ${MATCHER_EXAMPLE}.`);
  }
  return {
    datasourceId,
    clusterLabel,
    clusterLabelValue: clusterLabel ? clusterLabelValue || cluster : undefined,
    extraMatchers,
    jobNames: jobNames && { cadvisor: jobNames.cadvisor, kubeStateMetrics: jobNames.kubeStateMetrics },
  };
}

/** Whether it is what a cluster gets that is registered without one. */
export function isDefaultBinding(cluster: ClusterName, binding: MetricsBinding): boolean {
  const { datasourceId, clusterLabel, clusterLabelValue, extraMatchers = [] } = binding;
  const isByName = clusterLabel === DEFAULT_CLUSTER_LABEL && clusterLabelValue === cluster;
  return datasourceId === LOCAL_DATASOURCE && isByName && extraMatchers.length === 0;
}

/** A label value can be anything, such as an ARN. This makes a valid name of it that is not yet taken. */
export function clusterNameFor(labelValue: string, taken: readonly string[] = []): ClusterName {
  const tidy = (text: string): string => text.replace(/^-+|-+$/g, '');
  const lastPart = labelValue.split('/').findLast(Boolean) ?? '';
  const base = tidy(tidy(lastPart.toLowerCase().replace(/[^a-z0-9-]+/g, '-')).slice(0, 63)) || UNLABELLED_CLUSTER;
  let name = base;
  for (let number = 2; taken.includes(name); number++) name = `${base.slice(0, 56)}-${number}`;
  return name;
}
