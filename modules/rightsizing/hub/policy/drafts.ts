import { isDeepStrictEqual } from 'node:util';
import type { Db } from '../../../../db/database.ts';
import { duplicateOf, type PolicyContent } from '../../../../db/rightsizing/policy/policies.ts';
import { getWorkload } from '../../../../db/rightsizing/workloads.ts';
import type { PolicyChange, PolicyDraft } from '../../../../generated/models.ts';
import type { Scope } from '../../../../platform/domain/caller.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { overrideContent, policyContent, refuseOtherType } from './content.ts';
import type { HubPolicy } from './resolver.ts';

export interface DraftContext {
  db: Db;
  scope: Scope;
  /** The names of those that are registered. */
  clusters: readonly string[];
}

/** The policies as the changes would leave them. A change that a real write would refuse becomes a warning. */
export async function applyDrafts(
  context: DraftContext,
  stored: readonly HubPolicy[],
  changes: readonly PolicyChange[],
): Promise<{ policies: readonly HubPolicy[]; warnings: string[] }> {
  let policies = stored;
  const warnings: string[] = [];
  for (const [index, change] of changes.entries()) {
    if ((change.op === 'upsert' ? change.policy : change.policyId) === undefined) {
      const needed = change.op === 'upsert' ? 'policy' : 'policyId';
      throw new Problem(400, 'invalid_changes', `changes.${index}.${needed} is required to ${change.op}.`);
    }
    try {
      policies = await applyDraft(context, policies, change);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      warnings.push(`changes.${index} is left out (${error.code}): ${error.message}`);
    }
  }
  return { policies, warnings };
}

async function applyDraft(
  context: DraftContext,
  policies: readonly HubPolicy[],
  { op, policyId, policy: draft }: PolicyChange,
): Promise<HubPolicy[]> {
  const replaced = policyId === undefined ? undefined : policies.find(({ id }) => id === policyId.toLowerCase());
  if (policyId !== undefined && !replaced) throw new Problem(404, 'not_found', `There is no policy ${policyId}.`);
  const others = policies.filter((policy) => policy !== replaced);
  if (op === 'delete' || !draft) return others;

  if (replaced) refuseOtherType(replaced, draft);
  const content = await contentOf(context, { workloadId: replaced?.workloadId, ...draft });
  const rival = others.find((other) => takesSamePlace(other, content));
  if (rival && content.type !== 'workload-override') throw duplicateOf(content);
  return [...others.filter((policy) => policy !== rival), { ...content, id: (replaced ?? rival)?.id }];
}

async function contentOf({ db, scope, clusters }: DraftContext, draft: PolicyDraft): Promise<PolicyContent> {
  if (draft.type !== 'workload-override') return policyContent(draft, clusters);
  if (draft.workloadId === undefined) throw new Problem(400, 'invalid_override', 'An override needs a workloadId.');
  return overrideContent(await getWorkload(db, scope, draft.workloadId), draft);
}

/** What the unique indexes of the policies table would say. */
function takesSamePlace(a: PolicyContent, b: PolicyContent): boolean {
  return a.name === b.name && (a.type === 'policy' || isDeepStrictEqual(a.clusters, b.clusters));
}
