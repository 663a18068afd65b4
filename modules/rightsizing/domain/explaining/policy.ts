import type { LayerSource, Mode } from '../../../../generated/models.ts';

export const MODES: Record<Mode, string> = {
  off: 'never changed',
  audit: 'changed only when approved',
  'auto-patch': 'changed automatically',
};

const LAYERS: Record<LayerSource, string> = {
  'built-in': 'the built-in defaults',
  'global-default': 'the global default',
  'cluster-default-chart': "the agent's own cluster defaults",
  'cluster-default': 'the cluster default',
  policy: 'the policy',
  'workload-override': 'the override',
  annotation: 'the annotation',
};

export function layerName({ source, name }: { source: LayerSource; name?: string }): string {
  return name ? `${LAYERS[source]} ${name}` : LAYERS[source];
}
