// Turns what a person sends into a policy, or refuses it. Writes, reverts and the preview all come through here.
import type { PolicyContent } from '../../../../db/rightsizing/policy/policies.ts';
import type { AdminPolicy, PolicyDraft, RightsizingPolicySpec, WorkloadHeader } from '../../../../generated/models.ts';
import { sha256Of } from '../../../../platform/adapters/digest.ts';
import { unique } from '../../../../platform/domain/collections.ts';
import { isDnsSubdomain } from '../../../../platform/domain/dns-label.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import { workloadKey } from '../../../../platform/domain/workload.ts';
import { specProblems } from '../../domain/policy/validate.ts';

const RESERVED_PREFIX = 'ro-';
const OVERRIDE_PRIORITY = 900_000;
const PROBLEMS_SHOWN = 5;
const DEFAULTS = {
  'global-default': { name: `${RESERVED_PREFIX}global-defaults`, priority: 0, clusters: 0, takes: 'no clusters' },
  'cluster-default': { name: `${RESERVED_PREFIX}cluster-defaults`, priority: 10, clusters: 1, takes: 'one cluster' },
};

export function policyContent(draft: PolicyDraft, registered: readonly string[]): PolicyContent {
  const { type, description } = draft;
  if (type === 'workload-override') throw invalidPolicy('Set an override with PUT /v1/workloads/{id}/override.');
  const clusters = unique(draft.clusters ?? []);
  const { name, priority } = type === 'policy' ? chosenIdentity(draft) : fixedIdentity(type, draft.spec, clusters);
  const spec = checked({ ...draft.spec, priority }, 'invalid_policy');

  const unknown = clusters.filter((cluster) => !registered.includes(cluster)).map((cluster) => cluster.slice(0, 64));
  if (unknown.length > 0) {
    throw new Problem(400, 'unknown_cluster', `No cluster is registered as ${listSome(unknown)}. Register it first.`);
  }
  return { type, name, description, clusters, spec };
}

export function overrideContent(
  workload: WorkloadHeader,
  { description, spec }: Pick<PolicyDraft, 'description' | 'spec'>,
): PolicyContent {
  if (spec.selector !== undefined || spec.priority !== undefined) {
    throw new Problem(400, 'invalid_override', 'Leave out spec.selector and spec.priority. The hub sets them.');
  }
  const { id, cluster, namespace, kind, name } = workload;
  // Three criteria where one would do: a CRD that does not know `workloads` would drop it and select everything.
  const selector = { namespaces: [namespace], kinds: [kind], workloads: [{ kind, namespace, name }] };
  const digest = sha256Of(workloadKey(workload));
  return {
    type: 'workload-override',
    name: `${RESERVED_PREFIX}override-${digest.slice(0, 16)}`,
    description,
    clusters: [cluster],
    workloadId: id,
    spec: checked({ ...spec, selector, priority: OVERRIDE_PRIORITY }, 'invalid_override'),
  };
}

export function refuseOtherType(stored: Pick<AdminPolicy, 'type'>, { type }: PolicyDraft): void {
  if (type === stored.type) return;
  throw new Problem(400, 'type_immutable', `This is a ${stored.type} and stays one. Create another policy instead.`);
}

function chosenIdentity({ name, spec: { priority } }: PolicyDraft): { name: string; priority: number } {
  if (name === undefined || !isDnsSubdomain(name)) {
    throw invalidPolicy('name must be a DNS subdomain, such as payments or eu.batch-jobs.');
  }
  if (name.startsWith(RESERVED_PREFIX)) throw invalidPolicy(`Names that start with ${RESERVED_PREFIX} are the hub's.`);
  if (priority === undefined || priority < 1 || priority >= OVERRIDE_PRIORITY) {
    throw invalidPolicy(`spec.priority must be from 1 to ${OVERRIDE_PRIORITY - 1}.`);
  }
  return { name, priority };
}

function fixedIdentity(
  type: keyof typeof DEFAULTS,
  { selector = {} }: RightsizingPolicySpec,
  clusters: string[],
): { name: string; priority: number } {
  const rules = DEFAULTS[type];
  if (clusters.length !== rules.clusters) throw invalidPolicy(`A ${type} takes ${rules.takes}.`);
  if (Object.values<object>(selector).some((criterion) => Object.keys(criterion).length > 0)) {
    throw invalidPolicy(`A ${type} is for every workload, and takes no spec.selector.`);
  }
  return rules;
}

function checked(spec: RightsizingPolicySpec, code: string): RightsizingPolicySpec {
  const problems = specProblems(spec);
  if (problems.length > 0) throw new Problem(400, code, problems.slice(0, PROBLEMS_SHOWN).join(' '));
  return spec;
}

function invalidPolicy(message: string): Problem {
  return new Problem(400, 'invalid_policy', message);
}
