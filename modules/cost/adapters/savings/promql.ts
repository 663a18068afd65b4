// The PromQL for pods that hold a place on a node, and for nodes.
import { METRICS } from '../../../../platform/adapters/prometheus/promql.ts';
import { select, selectDescribed, type Selection } from '../../../../platform/adapters/prometheus/selection.ts';

/** The requests of the pods that are scheduled and have not finished, once each however often they are scraped. */
export function scheduledRequests(selection: Selection, ...matchers: string[]): string {
  const requests = described(METRICS.requests, selection, 'node!=""', ...matchers);
  // Finished pods linger in kube-state-metrics. And `node` may be the scrape target's, which a waiting pod has too.
  const finished = described('kube_pod_status_phase', selection, 'phase=~"Succeeded|Failed"');
  const waiting = described('kube_pod_status_scheduled', selection, 'condition="false"');
  const without = (pods: string): string => `unless on (namespace,pod) (${pods} == 1)`;
  return `(max by (namespace,pod,container,resource) (${requests}) ${without(finished)} ${without(waiting)})`;
}

/** CPU and memory, once for each node. */
export function allocatable(selection: Selection): string {
  const series = select(METRICS.allocatable, selection, 'resource=~"cpu|memory"');
  return `max by (node,resource) (${unprefixed(series, 'node')})`;
}

/** One series while kube-state-metrics says both which pods there are and whose they are. */
export function podsAreKnown(selection: Selection): string {
  const any = (metric: string): string => `count(${select(metric, selection)})`;
  return `${any(METRICS.requests)} and ${any(METRICS.podOwner)}`;
}

/** With the same labels whether or not the exporter is scraped with `honor_labels`. */
function described(metric: string, selection: Selection, ...matchers: string[]): string {
  const [honoured = '', prefixed = ''] = selectDescribed(metric, selection, ...matchers);
  return `(${honoured} or ${['namespace', 'pod', 'container'].reduce(unprefixed, prefixed)})`;
}

function unprefixed(series: string, label: string): string {
  return `label_replace(${series},"${label}","$1","exported_${label}","(.+)")`;
}
