import type { CapacityReport } from '../../../generated/models.ts';
import { hasStatus, type KubeClient } from '../../../platform/adapters/kubernetes/client.ts';
import { CONFIG_MAPS, resource } from '../../../platform/adapters/kubernetes/resources.ts';
import type { ClusterState } from '../../../platform/domain/kubernetes/pods.ts';
import type { CapacitySource } from '../../rightsizing/agent/agent.ts';
import { parseAutoscalerStatus } from '../adapters/autoscaler-status.ts';
import { CAPACITY_POD_ANNOTATIONS } from '../domain/capacity/blockers.ts';
import { CAPACITY_NODE_ANNOTATIONS, type NodePool } from '../domain/capacity/pools.ts';
import { buildCapacityReport, sameCapacity, type ClusterAutoscalerStatus } from '../domain/capacity/report.ts';

const KARPENTER_VERSIONS = ['karpenter.sh/v1', 'karpenter.sh/v1beta1'];
const AUTOSCALER_STATUS = {
  apiVersion: 'v1',
  kind: 'ConfigMap',
  namespace: 'kube-system',
  name: 'cluster-autoscaler-status',
};

export const capacity = {
  annotations: { pods: CAPACITY_POD_ANNOTATIONS, nodes: CAPACITY_NODE_ANNOTATIONS },
  read: readCapacity,
  isSame: sameCapacity,
} satisfies CapacitySource;

/** It rejects if an autoscaler cannot be read: the hub is better off with the last report than with "none found". */
export async function readCapacity({
  client,
  ...state
}: ClusterState & { client: KubeClient }): Promise<CapacityReport> {
  const [nodePools, clusterAutoscaler] = await Promise.all([readNodePools(client), readClusterAutoscaler(client)]);
  return buildCapacityReport(state, { nodePools, clusterAutoscaler });
}

async function readNodePools(client: KubeClient): Promise<NodePool[]> {
  for (const apiVersion of KARPENTER_VERSIONS) {
    try {
      return await client.list(resource<NodePool>(apiVersion, 'NodePool', 'nodepools'));
    } catch (error) {
      if (!hasStatus(error, 404)) throw error;
    }
  }
  return [];
}

async function readClusterAutoscaler(client: KubeClient): Promise<ClusterAutoscalerStatus | undefined> {
  const configMap = await client.get(CONFIG_MAPS, AUTOSCALER_STATUS);
  return configMap && { ...parseAutoscalerStatus(configMap.data?.status ?? ''), object: AUTOSCALER_STATUS };
}
