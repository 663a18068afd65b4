// How to get a metric that is missing.
import type { DatasourceType, MetricsBinding } from '../../../../generated/models.ts';
import { DAY } from '../../../../platform/domain/time.ts';
import { advice, type Remedy } from './finding.ts';

export function scrapeCadvisor({ jobNames }: MetricsBinding, metrics: string[]): Remedy {
  return advice(
    `Scrape /metrics/cadvisor of every kubelet${asJob(jobNames?.cadvisor)}. Let no relabelling drop ` +
      `${metrics.join(', ')}, or the labels namespace, pod and container.`,
  );
}

/** `collectors` are kube-state-metrics' names for the kinds that it watches. */
export function scrapeKubeStateMetrics({ jobNames }: MetricsBinding, collectors: string[], metrics: string[]): Remedy {
  return advice(
    `Run kube-state-metrics 2 or later with ${collectors.join(' and ')} among its --resources, and scrape it` +
      `${asJob(jobNames?.kubeStateMetrics)}. Let neither --metric-allowlist, --metric-denylist nor relabelling drop ` +
      `${metrics.join(', ')}.`,
  );
}

export function allowNodeLabels(labels: string[]): Remedy {
  const remediation = [
    '# Values for the kube-state-metrics chart. Without Helm, pass the entry as --metric-labels-allowlist.',
    'metricLabelsAllowlist:',
    `  - nodes=[${labels.join(',')}]`,
  ].join('\n');
  return { remediation, remediationType: 'yaml' };
}

export function keepLonger(storeType: DatasourceType, window: number): Remedy {
  const days = `${Math.ceil(window / DAY) + 1}d`;
  const setting: Record<DatasourceType, string | undefined> = {
    prometheus: `--storage.tsdb.retention.time=${days}`,
    victoriametrics: `-retentionPeriod=${days}`,
    thanos: `--retention.resolution-raw=${days} on the compactor`,
    mimir: `-compactor.blocks-retention-period=${days}`,
    amp: `a retention period of ${days} on the workspace`,
    gmp: undefined,
    'azure-monitor': undefined,
  };
  if (!setting[storeType]) return advice('Wait. This store keeps samples for long enough.');
  return advice(`Wait, and see that the store keeps samples that long: ${setting[storeType]} or more.`);
}

export function reachStore(storeType: DatasourceType): Remedy {
  const expected: Record<DatasourceType, string> = {
    prometheus: 'like http://prometheus:9090',
    victoriametrics: 'like http://victoria-metrics:8428, or http://vmselect:8481/select/0/prometheus',
    thanos: 'that of Thanos Query, like http://thanos-query:10902',
    mimir: 'like http://mimir:8080/prometheus, with the tenant in the header X-Scope-OrgID',
    amp: 'like https://aps-workspaces.REGION.amazonaws.com/workspaces/ID, with auth sigv4 and the right aps:QueryMetrics',
    gmp: 'like https://monitoring.googleapis.com/v1/projects/ID/location/global/prometheus, with auth google and the role Monitoring Viewer',
    'azure-monitor': "the workspace's query endpoint, with auth azure and the role Monitoring Data Reader",
  };
  return advice(
    `Correct what the message names, in the datasource or, for local, in the hub's --prometheus-* flags. The URL is ` +
      `${expected[storeType]}. The hub must be able to reach it, and any --outbound-allow must list its host.`,
  );
}

function asJob(names: string[] = []): string {
  return names.length > 0 ? ` (job ${names.join(' or ')})` : '';
}
