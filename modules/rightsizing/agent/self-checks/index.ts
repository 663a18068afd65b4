// The readiness checks that only the agent can run. They read and ask; they change nothing.
import type { AgentCapability, AgentComponent, ReadinessCheck } from '../../../../generated/models.ts';
import { hasStatus } from '../../../../platform/adapters/kubernetes/client.ts';
import { messageOf } from '../../../../platform/domain/text.ts';
import { CHECKS, type AgentCheckId, type CheckDefinition } from '../../../fleet/domain/readiness/catalog.ts';
import { toCheck, unknown } from '../../../fleet/domain/readiness/finding.ts';
import { checkCrds } from './crds.ts';
import type { Finding, SelfCheckInput } from './finding.ts';
import { checkClock, checkVersion } from './hub.ts';
import { checkInPlaceResize, checkNodes } from './in-place.ts';
import { checkArgoCd, checkCoverage } from './integrations.ts';
import { diagnosticPermissions } from './permissions.ts';
import { checkAccess, grant } from './rbac.ts';
import { checkCertManager, checkWebhook } from './webhook.ts';

export type { SelfCheckInput };

export interface SelfCheckReport {
  checks: ReadinessCheck[];
  /** One that could not be reviewed is left out. */
  capabilities: AgentCapability[];
  components: AgentComponent[];
}

const RUNNERS: Record<AgentCheckId, (input: SelfCheckInput) => Finding | Promise<Finding>> = {
  'agent.version': checkVersion,
  'agent.crds': checkCrds,
  'agent.clock-skew': checkClock,
  'rbac.read': (input) => checkAccess(input, 'read'),
  'rbac.resize': (input) => checkAccess(input, 'resize'),
  'rbac.rollout': (input) => checkAccess(input, 'rollout'),
  'rbac.hpa': (input) => checkAccess(input, 'hpa'),
  'rbac.evict': (input) => checkAccess(input, 'evict'),
  'rbac.policies': (input) => checkAccess(input, 'policies'),
  'rbac.events': (input) => checkAccess(input, 'events'),
  'apply.in-place-resize': checkInPlaceResize,
  'webhook.healthy': checkWebhook,
  'webhook.cert-manager': checkCertManager,
  'nodes.in-place-memory': checkNodes,
  'integration.argocd': checkArgoCd,
  'policy.namespace-coverage': checkCoverage,
};

/** It never rejects: a check whose call fails is `unknown`. */
export async function runSelfChecks(input: SelfCheckInput): Promise<SelfCheckReport> {
  const results = await Promise.all(
    CHECKS.filter(isAgentCheck).map(async (definition) => {
      const { capability, components, ...finding } = await run(definition.id, input);
      return { check: toCheck(definition, finding, input.now), capability, components };
    }),
  );
  return {
    checks: results.map(({ check }) => check),
    capabilities: results.flatMap(({ capability }) => capability ?? []),
    components: results.flatMap(({ components }) => components ?? []),
  };
}

function isAgentCheck(check: CheckDefinition): check is CheckDefinition & { id: AgentCheckId } {
  return check.source === 'agent';
}

async function run(id: AgentCheckId, input: SelfCheckInput): Promise<Finding> {
  try {
    return await RUNNERS[id](input);
  } catch (error) {
    const finding = unknown(`The check could not be run: ${messageOf(error)}`);
    if (!hasStatus(error, 403)) return finding;
    return { ...finding, ...(await grant(input, 'diagnostics', diagnosticPermissions(input.webhook?.configuration))) };
  }
}
