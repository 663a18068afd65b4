import { listPolicies } from '../../../db/rightsizing/policy/policies.ts';
import type { PolicyInput, RightsizingPolicySpec } from '../../../generated/models.ts';
import type { RightsizingHub } from '../../../modules/rightsizing/hub/context.ts';
import { createPolicy, updatePolicy } from '../../../modules/rightsizing/hub/policy/policies.ts';
import { EVERYTHING, SYSTEM } from '../../../platform/domain/caller.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { SAMPLE_REASON } from '../../../platform/domain/sample.ts';

/** The versions of each policy, oldest first. None turns on auto-patch, as a sample cluster has no agent. */
const POLICIES: Record<string, [RightsizingPolicySpec, ...RightsizingPolicySpec[]]> = {
  'careful-payments': [
    { priority: 20, selector: { namespaces: ['payments'] }, guardrails: { minConfidence: '0.8' } },
    {
      priority: 20,
      selector: { namespaces: ['payments'] },
      guardrails: { minConfidence: '0.9', maxChangePercent: 25 },
    },
  ],
  'databases-at-night': [
    {
      priority: 30,
      selector: { kinds: ['StatefulSet'] },
      apply: { strategy: 'deferred', maintenanceWindows: [{ schedule: '0 2 * * sat', duration: '4h' }] },
    },
  ],
};

/** Only once, so that a restart does not bring back a policy that someone deleted. */
export async function addSamplePolicies(hub: RightsizingHub): Promise<void> {
  if ((await listPolicies(hub.db, EVERYTHING, { includeDeleted: true })).length > 0) return;
  try {
    for (const [name, [first, ...later]] of Object.entries(POLICIES)) {
      let { id, version } = await createPolicy(hub, SYSTEM, inputOf(name, first));
      for (const spec of later)
        ({ id, version } = await updatePolicy(hub, SYSTEM, { id, ifMatch: String(version) }, inputOf(name, spec)));
    }
  } catch (error) {
    // Another replica is doing the same.
    if (!(error instanceof Problem && error.code === 'already_exists')) throw error;
  }
}

function inputOf(name: string, spec: RightsizingPolicySpec): PolicyInput {
  return { type: 'policy', name, spec, description: 'Generated sample data', reason: SAMPLE_REASON };
}
