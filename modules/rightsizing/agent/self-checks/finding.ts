import type { AgentCapability, AgentComponent } from '../../../../generated/models.ts';
import type { KubeClient } from '../../../../platform/adapters/kubernetes/client.ts';
import type { Labels, Node } from '../../../../platform/domain/kubernetes/objects.ts';
import type { Finding as CheckFinding } from '../../../fleet/domain/readiness/finding.ts';
import type { PolicyCandidate } from '../../domain/policy/layers.ts';

export interface SelfCheckInput {
  client: KubeClient;
  now: number;
  agentVersion: string;
  /** Where the agent keeps its Lease and ConfigMaps. Without it, the right to keep them is not checked. */
  namespace?: string;
  /** What the hub last said. The skew is in seconds. */
  hub?: { version?: string; minAgentVersion?: string; clockSkew?: number };
  readOnly: boolean;
  webhook?: { configuration: string; certManager: boolean };
  /** Label selectors for the nodes on which pods cannot be resized in place. */
  unsupportedNodes: readonly Labels[];
  nodes: readonly Node[];
  namespaces: readonly string[];
  policies: readonly PolicyCandidate[];
}

export interface Finding extends CheckFinding {
  /** Learned along the way, and reported beside the checks. */
  capability?: AgentCapability;
  components?: AgentComponent[];
}
