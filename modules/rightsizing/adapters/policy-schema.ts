// Checks a policy that has passed neither the hub's contract nor the API server.
import { Ajv, type ValidateFunction } from 'ajv';
import formats from 'ajv-formats';
import { policySpecSchema } from '../../../generated/crds.ts';
import type { RightsizingPolicySpec } from '../../../generated/models.ts';
import { describeSpecError } from '../../../platform/adapters/kubernetes/spec-errors.ts';
import { specProblems } from '../domain/policy/validate.ts';

let fitsSchema: ValidateFunction<RightsizingPolicySpec> | undefined;

/** Empty for a valid spec. An unknown field is refused, as it may be a guardrail that this version would ignore. */
export function checkSpec(spec: unknown): string[] {
  fitsSchema ??= compile();
  return fitsSchema(spec) ? specProblems(spec) : (fitsSchema.errors ?? []).map(describeSpecError);
}

function compile(): ValidateFunction<RightsizingPolicySpec> {
  const ajv = new Ajv({ allErrors: true, strict: false, verbose: true });
  formats.default(ajv, ['date-time']);
  return ajv.compile<RightsizingPolicySpec>(policySpecSchema);
}
