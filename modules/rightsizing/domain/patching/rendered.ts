// A workload or an autoscaler as it would reach the cluster, and the manifests that it is made from.
import { textAt, valueAt, type Path } from '../../../../platform/domain/json-data.ts';
import { descriptorOf, DESCRIPTORS, groupOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import { ANNOTATIONS } from '../../../../platform/domain/kubernetes/names.ts';
import { templatePathOf } from '../../../../platform/domain/kubernetes/workloads.ts';
import type { Manifest } from './manifests.ts';

const HPA = 'HorizontalPodAutoscaler';
export const SCALED_OBJECT = 'ScaledObject';

/** Other projects have kinds of the same names, such as OpenKruise's StatefulSet. */
const GROUPS = new Map<string, string>([
  ...DESCRIPTORS.map(({ kind, apiVersion }) => [kind, groupOf(apiVersion)] as const),
  [HPA, 'autoscaling'],
  [SCALED_OBJECT, 'keda.sh'],
]);

export const KINDS = [...GROUPS.keys()];

const MODE_ANNOTATIONS = [ANNOTATIONS.mode, ANNOTATIONS.cpuMode, ANNOTATIONS.memoryMode];

export interface Identity {
  name: string;
  namespace?: string;
}

export interface Rendered extends Identity {
  kind: string;
  /** What it was called before each renaming. Patches may still use those names. */
  formerly: Identity[];
  /** The object itself, then its strategic-merge patches in order. */
  layers: [Manifest, ...Manifest[]];
  /** The outermost kustomization that includes it. */
  overlay?: string;
  /** Those of its annotations that set a mode. */
  modes: Partial<Record<string, string>>;
  /** For an autoscaler, the name of its workload. */
  scales?: string;
  /** Why its layers do not tell the whole story. */
  obstacle?: string;
}

/** Nothing for the kinds that have no bearing on sizing. */
export function renderManifest(manifest: Manifest): Rendered[] {
  const { content } = manifest;
  const kind = textAt(content, 'kind') ?? '';
  const name = textAt(content, 'metadata', 'name');
  const group = textAt(content, 'apiVersion')?.split('/')[0] ?? '';
  if (name === undefined || GROUPS.get(kind) !== group) return [];
  return [
    {
      kind,
      name,
      namespace: textAt(content, 'metadata', 'namespace'),
      formerly: [],
      layers: [manifest],
      modes: modesAt(content, 'metadata', 'annotations'),
      scales: textAt(content, 'spec', 'scaleTargetRef', 'name'),
    },
  ];
}

export function modesAt(data: unknown, ...annotations: Path): Rendered['modes'] {
  return Object.fromEntries(
    MODE_ANNOTATIONS.flatMap((key) => {
      const value = valueAt(data, ...annotations, key);
      // YAML 1.1 reads a bare `off` as false.
      return value === undefined ? [] : [[key, value === false ? 'off' : textAt(value)]];
    }),
  );
}

export function isAutoscaler({ kind }: Rendered): boolean {
  return kind === HPA || kind === SCALED_OBJECT;
}

export function podSpecPath({ kind }: Rendered): Path {
  return ['spec', ...templatePathOf(kind), 'spec'];
}

export function obstacleTo({ kind, layers, obstacle }: Rendered): string | undefined {
  if (obstacle !== undefined || !descriptorOf(kind)?.isCustom) return obstacle;
  const lender = textAt(layers[0].content, 'spec', 'workloadRef', 'name');
  if (lender) return `its pod template is that of ${lender}, which workloadRef names`;
  return layers.length > 1 ? `Kustomize may replace the containers of a ${kind} instead of merging a patch` : undefined;
}

export function obstructed(object: Rendered, obstacle: string): Rendered {
  return { ...object, obstacle: object.obstacle ?? obstacle };
}

/** What tells a person which copy is meant. */
export function originOf({ overlay, layers }: Rendered): string {
  return overlay ?? layers[0].file.path;
}
