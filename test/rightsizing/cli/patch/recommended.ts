// Takes a workload from its usage, through the real recommender, to its manifests.
import { parse } from 'yaml';
import { recommendation } from '../../advice/builders.ts';
import { autoscaler, deployment, patched, utilization } from './builders.ts';

/** shop/web. See test/rightsizing/advice/builders.ts. */
export function recommended(workload) {
  return recommendation({ name: 'web', ...workload });
}

/** The Deployment that the recommendation saw. `templates` adds to a container by its name; null leaves it out. */
export function manifestOf({ containers }, templates = {}) {
  const listed = (wanted) =>
    containers
      .filter(({ name, init = false }) => init === wanted && templates[name] !== null)
      .map(({ name, init, current }) => ({
        name,
        restartPolicy: init && 'Always',
        resources: current,
        ...templates[name],
      }));
  return deployment({}, { podSpec: { containers: listed(false), initContainers: listed(true) } });
}

/** One HPA as the metrics show it, and as its manifest. */
export function scaledOn(name, target, container?) {
  return {
    seen: { name: 'web', maxReplicas: 9, metrics: [{ name, type: 'utilization', target, container }] },
    manifest: autoscaler({ metrics: [utilization(name, target, container)] }),
  };
}

/** With each container's resources under its name, and the HPA's target. */
export async function written(advice, files) {
  const result = await patched(files, advice, { minConfidence: 0 });
  const { containers, initContainers = [] } = parse(result.texts['web.yaml']).spec.template.spec;
  const sizes = Object.fromEntries(
    [...containers, ...initContainers].map(({ name, resources }) => [name, asText(resources)]),
  );
  const target = Number(/averageUtilization: (\d+)/.exec(result.texts['hpa.yaml'] ?? '')?.[1]) || undefined;
  return { ...result, sizes, target };
}

/** Whole cores are written without quotes. */
function asText(resources) {
  return JSON.parse(JSON.stringify(resources), (_, value) => (typeof value === 'number' ? String(value) : value));
}
