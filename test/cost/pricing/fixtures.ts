import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { scratchFolder } from '../../support/cleanup.ts';
import { DAY, Gi, HOUR, metric } from '../../support/exporters.ts';

export const NOW = Math.floor(Date.now() / 1000);
export const YESTERDAY = Math.floor(NOW / HOUR) * HOUR - DAY;
export const iso = (time) => new Date(time * 1000).toISOString().replace('.000', '');

/** A core costs 0.04 and a GiB 0.005 in each of the three, so the weight of a core is 8. */
export const PRICE_FILE = `instanceTypes:
  c5.large: { vcpu: 2, memoryGiB: 4 }
  m5.large: { vcpu: 2, memoryGiB: 8 }
  r5.large: { vcpu: 2, memoryGiB: 16 }
  g5.xlarge: { vcpu: 4, memoryGiB: 16, gpus: 1 }
regions:
  eu-west-1:
    c5.large: { onDemand: 0.1 }
    m5.large: { onDemand: 0.12, spot: 0.06, spotByZone: { eu-west-1b: 0.048 } }
    r5.large: { onDemand: 0.16 }
    g5.xlarge: { onDemand: 1.04 }
`;

export function folderWith(files, folder = scratchFolder()) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export const fileWith = (content, name = 'prices.yaml') => join(folderWith({ [name]: content }), name);

export async function failureOf(promise) {
  const error = await promise.then(
    () => undefined,
    (thrown) => thrown,
  );
  if (!error) throw new Error('It did not fail.');
  return error.message;
}

const LEGACY = {
  type: 'lineItem/LineItemType',
  product: 'lineItem/ProductCode',
  usageType: 'lineItem/UsageType',
  operation: 'lineItem/Operation',
  start: 'lineItem/UsageStartDate',
  end: 'lineItem/UsageEndDate',
  hours: 'lineItem/UsageAmount',
  currency: 'lineItem/CurrencyCode',
  cost: 'lineItem/UnblendedCost',
  description: 'lineItem/LineItemDescription',
  region: 'product/regionCode',
  reserved: 'reservation/EffectiveCost',
  plan: 'savingsPlan/SavingsPlanEffectiveCost',
};
const snake = (name) =>
  name
    .replace('/', '')
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=^product)/g, '_')
    .toLowerCase();
export const COLUMNS = {
  legacy: LEGACY,
  'CUR 2.0': Object.fromEntries(Object.entries(LEGACY).map(([key, name]) => [key, snake(name)])),
};

export function lineItem({ at = YESTERDAY, ...fields } = {}) {
  return {
    type: 'Usage',
    product: 'AmazonEC2',
    usageType: 'EU-BoxUsage:m5.large',
    operation: 'RunInstances',
    start: iso(at),
    end: iso(at + HOUR),
    hours: 1,
    currency: 'USD',
    cost: 0.12,
    description: 'One hour, "Linux"',
    region: 'eu-west-1',
    ...fields,
  };
}

export function reportOf(items, columns = LEGACY) {
  return stringify(items, { header: true, columns });
}

export function node(name, { type, zone = 'eu-west-1a', cores = 2, gib = 8, gpus, labels, ...life }) {
  const allocatable = (resource, value) =>
    metric('kube_node_status_allocatable', { node: name, resource }, life, value);
  return [
    metric(
      'kube_node_labels',
      { node: name, label_node_kubernetes_io_instance_type: type, label_topology_kubernetes_io_zone: zone, ...labels },
      life,
    ),
    allocatable('cpu', cores),
    allocatable('memory', gib * Gi),
    allocatable('pods', 110),
    ...(gpus ? [allocatable('nvidia_com_gpu', gpus)] : []),
  ];
}
