import { get } from 'node:http';
import { once } from '../../support/cleanup.ts';
import { HOUR, metric, Mi, MINUTE, pod, relabel } from '../../support/exporters.ts';
import { startStore } from '../../support/stores.ts';
import { serve } from './aws.ts';
import { node, NOW, YESTERDAY } from './fixtures.ts';

/** On into the future, so that the nodes still run however long the tests take. */
const life = { from: NOW - 4 * HOUR, to: NOW + 9 * MINUTE };

const inCluster = (cluster, ...series) => relabel(series.flat(), (labels) => ({ cluster, ...labels }));
const workload = (name, requests, node) =>
  pod({
    namespace: 'shop',
    name: `${name}-1`,
    owner: `Deployment/${name}`,
    node,
    ...life,
    containers: [{ cpu: 0.2, memory: 200 * Mi, requests: { cpu: 1, memory: 512 * Mi, ...requests } }],
  });
const prices = (labels, hourly) => [
  metric('kerf_node_hourly_cost_usd', labels, life, hourly),
  metric('kerf_cpu_core_hourly_cost_usd', labels, life, hourly / 4),
  metric('kerf_memory_gib_hourly_cost_usd', labels, life, hourly / 16),
];
const exported = {
  node: 'big',
  instance_type: 'm5.4xlarge',
  capacity_type: 'on-demand',
  provider: 'aws',
  source: 'cur',
};

/**
 * `eks` has nodes for the hub to price. `other` has none that it can, and another exporter's series under its name.
 * Beside those lie series that a hub exported, and the exporter's for further clusters, scraped under the name of a neighbour.
 */
const SERIES = [
  ...inCluster(
    'eks',
    workload('web'),
    workload('train', { nvidia_com_gpu: 1 }, 'gpu'),
    node('steady', { type: 'm5.large', ...life }),
    node('cheap', {
      type: 'm5.large',
      zone: 'eu-west-1b',
      labels: { label_karpenter_sh_capacity_type: 'spot' },
      ...life,
    }),
    node('gpu', { type: 'g5.xlarge', cores: 4, gib: 16, gpus: 1, ...life }),
    node('odd', { type: 'z1d.large', ...life }),
    node('gone', { type: 'm5.large', ...life, to: NOW - 20 * MINUTE }),
    node('long-gone', { type: 'r5.large', ...life, to: NOW - 2 * HOUR }),
    prices({ node: 'odd', source: 'static', priced_by: 'allot' }, 50),
  ),
  ...inCluster('arn:other', workload('web'), node('big', { type: 'm5.4xlarge', zone: 'nowhere', ...life })),
  ...inCluster('other', prices({ ...exported, instance: 'a' }, 0.8), prices({ ...exported, instance: 'b' }, 0.8)),
  ...inCluster('monitoring', prices({ ...exported, exported_cluster: 'third' }, 1.6)),
  ...inCluster('other', prices({ ...exported, node: 'foreign', exported_cluster: 'fourth' }, 50)),
  ...Object.entries({
    last_read_ok: 0,
    rates: 7,
    last_success_timestamp_seconds: YESTERDAY,
    period_start_timestamp_seconds: YESTERDAY - HOUR,
    period_end_timestamp_seconds: YESTERDAY,
  }).map(([name, value]) => metric(`kerf_pricing_cur_${name}`, {}, life, value)),
];

const stores = {
  prometheus: once(() => startStore('prometheus', SERIES)),
  'victoria-metrics': once(() => startStore('victoria-metrics', SERIES)),
};

export const fleetStore = (program = 'prometheus') => stores[program]();

/** In front of a store. It refuses with 403, which is not tried again. */
export function startGate(target, isClosed) {
  return serve((request, response) => {
    if (isClosed()) return response.writeHead(403).end();
    get(new URL(request.url, target), (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers))).on(
      'error',
      () => response.destroy(),
    );
  });
}
