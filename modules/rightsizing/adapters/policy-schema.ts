// Checks a policy that has passed neither the hub's contract nor the API server.
import { Ajv, type ErrorObject, type ValidateFunction } from 'ajv';
import formats from 'ajv-formats';
import { specProblems } from '../domain/policy/validate.ts';
import { policySpecSchema } from '../../../generated/crds.ts';
import type { RightsizingPolicySpec } from '../../../generated/models.ts';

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

export function describeSpecError({
  instancePath,
  keyword,
  params,
  message = 'is invalid',
  parentSchema,
}: ErrorObject): string {
  const path = `spec${instancePath
    .replace(/\/(\d+)(?=\/|$)/g, '[$1]')
    .replaceAll('/', '.')
    .replaceAll('~1', '/')}`;
  if (keyword === 'additionalProperties') {
    const field = String(params.additionalProperty).slice(0, 64);
    return `${path}.${field} is not a field that this version of Allot knows. Check its spelling, or upgrade.`;
  }
  if (keyword === 'enum') return `${path} must be one of ${(params.allowedValues as string[]).join(', ')}.`;
  const example: unknown = parentSchema?.example;
  return `${path} ${message}${typeof example === 'string' ? `, for example "${example}"` : ''}.`;
}
