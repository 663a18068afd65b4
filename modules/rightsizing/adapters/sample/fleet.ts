// A made-up company. Nothing here was measured: it shows what Allot does before it is pointed at a real cluster.
import type { Environment, WorkloadKind } from '../../../../generated/models.ts';
import { GIB, MIB } from '../../../../platform/domain/quantity.ts';
import { noise, seedOf } from '../../../../platform/domain/random.ts';
import { roundUp } from '../../../../platform/domain/rounding.ts';
import { DAY, HOUR } from '../../../../platform/domain/time.ts';
import type { Amounts, Container, Workload } from '../../../../platform/domain/workload.ts';
import { detectJvm } from '../../domain/planning/runtime-detection.ts';

export interface SampleContainer extends Container {
  /** Millicores and bytes on an ordinary day. */
  typical: { cpu: number; memory: number };
  throttling?: number;
  /** Seconds between restarts. */
  restartsEvery?: number;
  oomKilled?: boolean;
}

export interface SampleWorkload extends Workload {
  containers: SampleContainer[];
  replicas: number;
  /** Seconds since it was deployed, for a new one. */
  age?: number;
  /** Before this time its requests and its memory limit were twice as large. */
  halvedAt?: number;
  gpuLoad?: { utilization: number; memoryBytes: number };
}

export interface SampleCluster {
  name: string;
  environment: Environment;
  region: string;
  workloads: SampleWorkload[];
}

const SERVICES: Record<string, string[]> = {
  shop: ['storefront', 'cart', 'catalog', 'reviews', 'promotions', 'image-resizer', 'wishlist', 'sessions-db'],
  payments: ['checkout', 'invoices', 'refunds', 'fraud-rules', 'currency', 'payouts', 'accounts-db'],
  logistics: ['orders', 'stock', 'shipping', 'tracking', 'returns', 'labels', 'orders-db'],
  identity: ['sign-in', 'profiles', 'consent', 'tokens', 'directory-db'],
  messaging: ['mailer', 'push', 'sms', 'templates', 'queue-db'],
  analytics: ['collector', 'enricher', 'dashboards', 'exports', 'events-db'],
  platform: ['ingress', 'dns-cache', 'flags', 'registry-mirror', 'log-agent', 'node-metrics-agent', 'metrics-db'],
};

export function sampleFleet(): SampleCluster[] {
  return [
    {
      name: 'sample-eu',
      environment: 'prod',
      region: 'eu-west-1',
      workloads: [...ordinary('eu', 6), ...troubled(), ...jvms()],
    },
    {
      name: 'sample-us',
      environment: 'prod',
      region: 'us-east-2',
      workloads: [...ordinary('us', 8), ...autoscaled(), ...gpus()],
    },
    { name: 'sample-staging', environment: 'non-prod', region: 'eu-west-1', workloads: ordinary('staging', 2) },
  ];
}

export function doubled(container: SampleContainer): SampleContainer {
  const twice = ({ cpu, memory }: Amounts): Amounts => ({ cpu: cpu && 2 * cpu, memory: memory && 2 * memory });
  return { ...container, requests: twice(container.requests), limits: twice(container.limits) };
}

/** Most ask for a few times what they use, and some for too little. */
function ordinary(site: string, mostReplicas: number): SampleWorkload[] {
  return Object.entries(SERVICES).flatMap(([namespace, names]) =>
    names.map((name) => {
      const seed = seedOf(`${site}/${name}`);
      const kind = name.endsWith('-db') ? 'StatefulSet' : name.endsWith('-agent') ? 'DaemonSet' : 'Deployment';
      const typical = { cpu: 20 + 600 * noise(seed, 1) ** 2, memory: (90 + 1800 * noise(seed, 2) ** 2) * MIB };
      const cpu = roundUp(typical.cpu * (1.2 + 5 * noise(seed, 3)), 100);
      const memory = roundUp(typical.memory * (1.15 + 2 * noise(seed, 4)), 128 * MIB);
      const replicas = 1 + Math.floor(mostReplicas * noise(seed, 5));
      return workload(
        `${namespace}/${name}`,
        replicas,
        { typical, requests: { cpu, memory }, limits: { memory } },
        kind,
      );
    }),
  );
}

function troubled(): SampleWorkload[] {
  const meshed = workload('shop/gateway', 4, sized([1000, 1024], [240, 300]));
  meshed.containers.push(
    { name: 'istio-proxy', ...sized([500, 512], [35, 70]) },
    { name: 'log-forwarder', init: true, sidecar: true, ...sized([100, 128], [8, 30]) },
  );
  return [
    meshed,
    workload('shop/thumbnails', 3, { ...sized([250, 512], [160, 200]), limits: { cpu: 250 }, throttling: 0.3 }),
    workload('analytics/aggregator', 2, { ...sized([500, 512], [120, 400]), restartsEvery: DAY, oomKilled: true }),
    workload('messaging/webhooks', 2, { ...sized([500, 768], [60, 150]), restartsEvery: 30 * HOUR }),
    workload('analytics/hourly-rollup', 1, sized([2000, 4096], [700, 1300]), 'CronJob'),
    { ...workload('shop/gift-cards', 2, sized([1000, 1024], [50, 120])), age: 6 * HOUR },
  ];
}

function jvms(): SampleWorkload[] {
  const java = (id: string, options: string, container: Omit<SampleContainer, 'name'>): SampleWorkload => {
    const base = workload(id, 3, container);
    const env = [{ name: 'JAVA_TOOL_OPTIONS', value: options }];
    const jvm = detectJvm({ name: base.name, image: 'eclipse-temurin:21-jre', env });
    return { ...base, jvms: jvm && [jvm] };
  };
  return [
    java('payments/settlement', '-Xms1g -Xmx3g', sized([2000, 6144], [300, 1900])),
    java('shop/search', '-XX:MaxRAMPercentage=75', sized([2000, 8192], [450, 2400])),
  ];
}

function autoscaled(): SampleWorkload[] {
  const scaled = (base: SampleWorkload, target: number, maxReplicas: number): SampleWorkload => ({
    ...base,
    autoscaler: {
      name: base.name,
      metrics: [{ name: 'cpu', type: 'utilization', target }],
      minReplicas: 2,
      maxReplicas,
    },
  });
  return [
    scaled(workload('shop/api', 8, sized([1000, 2048], [400, 600])), 60, 30),
    scaled(workload('messaging/notifier', 6, sized([500, 1024], [300, 250])), 70, 6),
  ];
}

function gpus(): SampleWorkload[] {
  const onGpu = (name: string, card: [string, number, number], utilization: number, gib: number): SampleWorkload => {
    const [model, size, gpuHourUSD] = card;
    return {
      ...workload(`ml/${name}`, 2, sized([4000, 16384], [900, 6000])),
      gpu: { pods: [1, 2].map(() => ({ gpus: 1, gpuHourUSD })), model, memoryTotalBytes: size * GIB },
      gpuLoad: { utilization, memoryBytes: gib * GIB },
    };
  };
  return [
    onGpu('ranker', ['NVIDIA A10G', 22, 1], 62, 17),
    onGpu('embeddings', ['NVIDIA A100-SXM4-80GB', 79, 4], 14, 9),
    onGpu('notebook', ['NVIDIA L4', 22, 0.8], 1, 1),
  ];
}

type CpuAndMiB = [millicores: number, mebibytes: number];

function sized([cpu, mib]: CpuAndMiB, typical: CpuAndMiB): Omit<SampleContainer, 'name'> {
  const memory = mib * MIB;
  return { requests: { cpu, memory }, limits: { memory }, typical: { cpu: typical[0], memory: typical[1] * MIB } };
}

function workload(
  id: string,
  replicas: number,
  container: Omit<SampleContainer, 'name'>,
  kind: WorkloadKind = 'Deployment',
): SampleWorkload {
  const [namespace = '', name = ''] = id.split('/');
  return { namespace, kind, name, replicas, containers: [{ name, ...container }] };
}
