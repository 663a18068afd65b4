import { Document, stringify } from 'yaml';
import { descriptorOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import { specAround } from '../../../../platform/domain/kubernetes/workloads.ts';
import { workloadKey } from '../../../../platform/domain/workload.ts';
import type { ContainerPatch, Plan, TargetPatch } from './plan.ts';

interface Format {
  label: string;
  file: string;
  /** Whether it changes a workload and its autoscaler in one go. */
  movesTarget: boolean;
  /** Whether it gives the values alone, and names no field of the workload. */
  fitsAnyKind?: boolean;
  write: (plans: Plan[]) => string;
}

/** In YAML 1.1 a name such as "no" must be quoted. */
const AS_KUBERNETES_READS = { schema: 'yaml-1.1' };

/** Each writes the plans of one cluster. */
export const FORMATS = {
  patch: {
    label: 'Patch',
    file: 'patch.yaml',
    movesTarget: false,
    write: (plans) => plans.map(manifestOf).join('---\n'),
  },
  kubectl: { label: 'kubectl', file: 'patch.sh', movesTarget: true, write: (plans) => plans.map(commandsOf).join('') },
  kustomize: {
    label: 'Kustomize',
    file: 'kustomization.yaml',
    movesTarget: true,
    write: (plans) => stringify({ patches: plans.flatMap(manifestsOf).map((patch) => ({ patch })) }),
  },
  helm: {
    label: 'Helm values',
    file: 'values.yaml',
    fitsAnyKind: true,
    movesTarget: false,
    write: (plans) => plans.flatMap(valuesOf).join('---\n'),
  },
} satisfies Record<string, Format>;

function specOf({ workload, containers }: Plan): object {
  const listed = (wanted: boolean): ContainerPatch[] | undefined => {
    const found = containers
      .filter(({ init = false }) => init === wanted)
      .map(({ name, resources }) => ({ name, resources }));
    return found.length > 0 ? found : undefined;
  };
  return specAround(workload.kind, { spec: { containers: listed(false), initContainers: listed(true) } });
}

function manifestOf(plan: Plan): string {
  const { kind, namespace, name } = plan.workload;
  const apiVersion = descriptorOf(kind)?.apiVersion;
  return stringify({ apiVersion, kind, metadata: { name, namespace }, spec: specOf(plan) }, AS_KUBERNETES_READS);
}

function manifestsOf(plan: Plan): string[] {
  const { workload, target } = plan;
  if (!target) return [manifestOf(plan)];
  const metadata = { name: target.name, namespace: workload.namespace };
  const autoscaler = {
    apiVersion: 'autoscaling/v2',
    kind: 'HorizontalPodAutoscaler',
    metadata,
    spec: metricsOf(target),
  };
  return [manifestOf(plan), stringify(autoscaler, AS_KUBERNETES_READS)];
}

/** A patch replaces the whole list, and only an autoscaler with one metric has its target moved. */
function metricsOf({ metric: name, container, recommendedTarget }: TargetPatch): object {
  const target = { type: 'Utilization', averageUtilization: recommendedTarget };
  const metric = container
    ? { type: 'ContainerResource', containerResource: { name, container, target } }
    : { type: 'Resource', resource: { name, target } };
  return { metrics: [metric] };
}

function commandsOf(plan: Plan): string {
  const { workload, target } = plan;
  const command = (object: string, spec: object): string => {
    const words = [`--namespace=${workload.namespace}`, object].map(shellWord).join(' ');
    return `kubectl patch ${words} \\\n  --patch ${shellWord(JSON.stringify({ spec }))}`;
  };
  const commands = [command(`${workload.kind.toLowerCase()}/${workload.name}`, specOf(plan))];
  if (target) commands.push(command(`horizontalpodautoscaler.v2.autoscaling/${target.name}`, metricsOf(target)));
  // Between the two, or if the second fails, the autoscaler then keeps too many pods and not too few.
  if (target && target.recommendedTarget < target.currentTarget) commands.reverse();
  return `${commands.join(' &&\n')}\n`;
}

/** Charts differ in where `resources` goes, so a comment says whose it is. */
function valuesOf({ workload, containers }: Plan): string[] {
  return containers.map(({ name, resources }) => {
    const commentBefore = ` ${workloadKey(workload)}, container ${name}`;
    return Object.assign(new Document({ resources }), { commentBefore }).toString();
  });
}

function shellWord(text: string): string {
  return /^[\w=/.-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
