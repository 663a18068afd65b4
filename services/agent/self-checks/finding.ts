import type { KubeClient } from '../../../adapters/kubernetes/client.ts';
import type { Labels, Node } from '../../../domain/kubernetes/objects.ts';
import type { PolicyCandidate } from '../../../domain/policy/candidate.ts';
import type { AgentCapability, AgentComponent, ReadinessCheck } from '../../../generated/models.ts';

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

export type Remedy = Required<Pick<ReadinessCheck, 'remediation' | 'remediationType'>>;

/** What a check found. The catalog's severity decides whether a problem fails or only warns. */
export interface Finding extends Partial<Remedy> {
  outcome: 'pass' | 'problem' | 'unknown';
  message: string;
  details?: Record<string, string>;
  /** Learned along the way, and reported beside the checks. */
  capability?: AgentCapability;
  components?: AgentComponent[];
}

export function pass(message: string): Finding {
  return { outcome: 'pass', message };
}

export function unknown(message: string): Finding {
  return { outcome: 'unknown', message };
}

export function problem(message: string, remedy: Remedy): Finding {
  return { outcome: 'problem', message, ...remedy };
}

export function command(remediation: string): Remedy {
  return { remediation, remediationType: 'command' };
}

export function advice(remediation: string): Remedy {
  return { remediation, remediationType: 'text' };
}
