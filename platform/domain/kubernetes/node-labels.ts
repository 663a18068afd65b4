// The labels by which Kubernetes and the clouds say what kind of machine a node is.

/** These hold a word, such as `spot`. */
const CAPACITY_TYPES = [
  'karpenter.sh/capacity-type',
  'eks.amazonaws.com/capacityType',
  'cloud.google.com/gke-provisioning',
  'kubernetes.azure.com/scalesetpriority',
  'kubernetes.azure.com/priority',
  'node.kubernetes.io/lifecycle',
];
const SPOT_FLAGS = ['cloud.google.com/gke-spot', 'cloud.google.com/gke-preemptible'];

/** Any one label of a list will do. The current one comes first. */
export const NODE_LABELS = {
  'instance type': ['node.kubernetes.io/instance-type', 'beta.kubernetes.io/instance-type'],
  'capacity type': [...CAPACITY_TYPES, ...SPOT_FLAGS],
  zone: ['topology.kubernetes.io/zone', 'failure-domain.beta.kubernetes.io/zone', 'topology.gke.io/zone'],
  region: ['topology.kubernetes.io/region', 'failure-domain.beta.kubernetes.io/region'],
};

export function isSpot(labelOf: (key: string) => string | undefined): boolean {
  return (
    /^(?:spot|preemptible)$/i.test(CAPACITY_TYPES.map(labelOf).find(Boolean) ?? '') ||
    SPOT_FLAGS.some((key) => labelOf(key) === 'true')
  );
}

/** From `kube_node_labels`. kube-state-metrics writes a key in snake case, and before version 2 kept its capitals. */
export function exportedLabel(series: Readonly<Record<string, string | undefined>>, key: string): string | undefined {
  const name = `label_${key.replace(/\W/g, '_')}`;
  return [series[name.replace(/([a-z\d])([A-Z])/g, '$1_$2').toLowerCase()], series[name]].find(Boolean);
}
