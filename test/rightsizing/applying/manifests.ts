// A workload is described once, and gives both its manifest and the metrics that it has left in the last hours.
import { needOf } from '../../../modules/rightsizing/domain/sizing/demand.ts';
import { PROFILES } from '../../../modules/rightsizing/domain/sizing/profiles.ts';
import { parseQuantity } from '../../../platform/domain/quantity.ts';
import { autoscaler, distinct, HOUR, Mi, pod, recentStep } from '../../support/exporters.ts';

/** With the usage below, the recommendation is `ADVISED`: a single step away. */
export const DECLARED = { requests: { cpu: '200m', memory: '200Mi' }, limits: { memory: '200Mi' } };
export const ADVISED = { requests: { cpu: '115m', memory: '116Mi' }, limits: { memory: '116Mi' } };
const USAGE = { cpu: 0.1, memory: peakUnder(116) };

/** The largest steady usage whose limit is so many MiB, with the margin that a limit gets. */
export function peakUnder(mebibytes) {
  const rules = { ...PROFILES.production, strategy: 'percentile' };
  const limitFor = (max) => needOf({ statistics: { max, quantile: () => max } }, 'memory', rules).limit;
  let peak = mebibytes * Mi;
  while (limitFor(peak) > mebibytes * Mi) peak -= Mi;
  return peak;
}

const API_VERSIONS = { Deployment: 'apps/v1', StatefulSet: 'apps/v1', DaemonSet: 'apps/v1', CronJob: 'batch/v1' };

/**
 * A container is its Kubernetes spec with `usage`, and `injected` if only its pods have it. `spec` and `podSpec` are
 * merged into the manifest. `hpa` is a CPU target. `seriesIn` takes the place of `seriesOf`.
 */
export function workloadOf({ kind = 'Deployment', name = 'app', replicas = 2, containers = [{}], ...rest } = {}) {
  const filled = containers.map((container) => ({
    name: 'app',
    image: 'example.test/app:1',
    resources: DECLARED,
    ...container,
  }));
  return { kind, name, replicas, containers: filled, ...rest };
}

export function manifestOf(namespace, { kind, name, replicas, containers, annotations, spec, podSpec }) {
  const labels = { app: name };
  const written = containers
    .filter(({ injected }) => !injected)
    .map((container) => ({ ...container, usage: undefined }));
  const template = {
    metadata: { labels },
    spec: {
      containers: written.filter(({ restartPolicy }) => !restartPolicy),
      initContainers: written.filter(({ restartPolicy }) => restartPolicy),
      ...(kind === 'CronJob' && { restartPolicy: 'Never' }),
      ...podSpec,
    },
  };
  const own =
    kind === 'CronJob'
      ? { schedule: '0 0 1 1 *', jobTemplate: { spec: { template } } }
      : { replicas: kind === 'DaemonSet' ? undefined : replicas, selector: { matchLabels: labels }, template };
  return {
    apiVersion: API_VERSIONS[kind],
    kind,
    metadata: { namespace, name, annotations },
    spec: { ...own, ...spec },
  };
}

export function hpaOf(namespace, { name, hpa }) {
  return {
    apiVersion: 'autoscaling/v2',
    kind: 'HorizontalPodAutoscaler',
    metadata: { namespace, name: `${name}-hpa` },
    spec: {
      scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name },
      maxReplicas: 10,
      metrics: [
        { type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: hpa } } },
      ],
    },
  };
}

export function seriesOf(namespace, { kind, name, containers, hpa, unseen }) {
  if (unseen) return [];
  const life = { from: recentStep() - 2 * HOUR, to: recentStep() + 240 };
  const exported = ({ cpu, memory } = {}) => ({
    ...(cpu && { cpu: parseQuantity(cpu, 'cpu') / 1000 }),
    ...(memory && { memory: parseQuantity(memory, 'memory') }),
  });
  const observed = containers.map(({ name, image, resources, restartPolicy, usage }) => ({
    name,
    image,
    init: Boolean(restartPolicy),
    restartPolicy,
    requests: exported(resources.requests),
    limits: exported(resources.limits),
    ...USAGE,
    ...usage,
  }));
  return distinct(
    pod({
      namespace,
      name: `${name}-${kind.toLowerCase()}-earlier`,
      owner: `${kind}/${name}`,
      containers: observed,
      ...life,
    }),
    hpa ? autoscaler({ namespace, name, target: hpa, max: 10, replicas: 2, ...life }) : [],
  );
}
