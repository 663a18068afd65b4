import { Document, stringify } from 'yaml';
import { specAround } from '../../../domain/kubernetes/workloads.ts';
import { workloadKey } from '../../../domain/rightsizing/workload.ts';
import type { ContainerPatch, Plan } from './plan.ts';

interface Format {
  label: string;
  file: string;
  write: (plans: Plan[]) => string;
}

/** In YAML 1.1 a name such as "no" must be quoted. */
const AS_KUBERNETES_READS = { schema: 'yaml-1.1' };

/** Each writes the plans of one cluster. */
export const FORMATS = {
  patch: { label: 'Patch', file: 'patch.yaml', write: (plans) => plans.map(manifestOf).join('---\n') },
  kubectl: { label: 'kubectl', file: 'patch.sh', write: (plans) => plans.map(commandOf).join('') },
  kustomize: {
    label: 'Kustomize',
    file: 'kustomization.yaml',
    write: (plans) => stringify({ patches: plans.map((plan) => ({ patch: manifestOf(plan) })) }),
  },
  helm: { label: 'Helm values', file: 'values.yaml', write: (plans) => plans.flatMap(valuesOf).join('---\n') },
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
  const apiVersion = kind === 'CronJob' ? 'batch/v1' : 'apps/v1';
  return stringify({ apiVersion, kind, metadata: { name, namespace }, spec: specOf(plan) }, AS_KUBERNETES_READS);
}

function commandOf(plan: Plan): string {
  const { kind, namespace, name } = plan.workload;
  const target = [`--namespace=${namespace}`, `${kind.toLowerCase()}/${name}`].map(shellWord).join(' ');
  return `kubectl patch ${target} \\\n  --patch ${shellWord(JSON.stringify({ spec: specOf(plan) }))}\n`;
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
