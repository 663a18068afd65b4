// The checks that the hub and the controller share. The rules in crds/tenants.yaml must agree with them.
import type { TenantSpec } from '../../../generated/models.ts';
import { QUOTA_RESOURCES, quotaAmount } from './quota.ts';

export interface Finding {
  /** Such as `spec.resources.cpu`. */
  field: string;
  /** Starts with the field, and gives the cause and the fix. */
  message: string;
}

type Spec = Pick<TenantSpec, 'targetNamespace' | 'resources'>;

const NAME = /^[a-z]([-a-z\d]*[a-z\d])?$/;
const LONGEST_NAME = 40;
const EXAMPLES = { cpu: '8 or 2500m', memory: '16Gi', storage: '50Gi' };

/** The name becomes that of a Service and part of host names, hence the rule. */
export function nameFindings(name: string): Finding[] {
  if (name.length <= LONGEST_NAME && NAME.test(name)) return [];
  const rule = `up to ${LONGEST_NAME} lower-case letters, digits and '-', with a letter first and a letter or digit last`;
  return [finding('metadata.name', `is not a tenant's name. Use ${rule}.`)];
}

/** For a spec that fits the schema. */
export function specFindings({ targetNamespace = '', resources = {} }: Spec): Finding[] {
  const findings = QUOTA_RESOURCES.filter(
    (resource) => (resources[resource] ?? '') !== '' && !quotaAmount(resources, resource),
  ).map((resource) =>
    finding(`spec.resources.${resource}`, `is not a quantity above zero. Write one such as ${EXAMPLES[resource]}.`),
  );
  if (targetNamespace === 'default' || targetNamespace.startsWith('kube-')) {
    findings.push(finding('spec.targetNamespace', 'belongs to Kubernetes. Leave it out, or name a new namespace.'));
  }
  return findings;
}

/** What may not change once the tenant exists. */
export function changeFindings(before: Spec, after: Spec): Finding[] {
  if ((before.targetNamespace ?? '') === (after.targetNamespace ?? '')) return [];
  const problem = "cannot change, because the tenant's data would stay behind. Create another tenant.";
  return [finding('spec.targetNamespace', problem)];
}

function finding(field: string, problem: string): Finding {
  return { field, message: `${field} ${problem}` };
}
