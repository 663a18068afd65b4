// Turns what the validator found into a problem that names the field and the rule. The value is never repeated.
import type { ErrorObject } from 'ajv';
import { Problem } from '../../domain/problem.ts';
import { versionRequired } from '../../domain/versions.ts';
import type { OperationId } from '../../generated/operations.ts';

/** Most codes are `invalid_<field>`. */
const SPECIAL_CODES = new Map([
  ['id', 'invalid_workload_id'],
  ['from', 'invalid_time_range'],
  ['to', 'invalid_time_range'],
  ['expiresAt', 'invalid_expiry'],
]);

/** Operations with one code for several fields, which are matched by their dotted path. */
const SHARED_CODES: Partial<Record<OperationId, { fields: RegExp; code: string }>> = {
  createPolicy: { fields: /^(type|name|description|clusters|spec)\b/, code: 'invalid_policy' },
  updatePolicy: { fields: /^(type|name|description|clusters|spec)\b/, code: 'invalid_policy' },
  previewPolicyChange: { fields: /^changes\.\d+\.policy\b/, code: 'invalid_policy' },
  putWorkloadOverride: { fields: /^(description|spec)\b/, code: 'invalid_override' },
  reportWorkloadStatus: { fields: /^items\b/, code: 'invalid_item' },
  reportEvents: { fields: /^items\b/, code: 'invalid_item' },
};

export function invalidField(operationId: OperationId, path: readonly string[], rule: string): Problem {
  const shared = SHARED_CODES[operationId];
  const dotted = path.join('.');
  return new Problem(
    400,
    shared?.fields.test(dotted) ? shared.code : codeOf(path[0] ?? 'request'),
    `${dotted} ${rule}.`,
  );
}

function codeOf(field: string): string {
  const snakeCase = field.replace(/([a-z])([A-Z])/g, '$1_$2').toLowerCase();
  return SPECIAL_CODES.get(field) ?? (/^\w{1,63}$/.test(field) ? `invalid_${snakeCase}` : 'invalid_request');
}

export function validationProblem(operationId: OperationId, errors: readonly ErrorObject[]): Problem {
  const [error] = errors;
  if (errors.some(({ params }) => params.missingProperty === 'if-match')) return versionRequired();
  if (!error) return new Problem(400, 'invalid_request', 'The request does not match the contract.');
  if (error.keyword === 'maxItems' && error.instancePath === '/requestBody/items') {
    return new Problem(413, 'batch_too_large', `items ${ruleOf(error)}. Send the rest in another batch.`);
  }

  const { missingProperty, additionalProperty } = error.params as Partial<Record<string, string>>;
  if (additionalProperty !== undefined) {
    const known = Object.keys((error.parentSchema?.properties ?? {}) as object).join(', ') || 'none';
    return new Problem(
      400,
      'unknown_parameter',
      `There is no parameter ${additionalProperty.slice(0, 64)}. This operation takes: ${known}.`,
    );
  }
  // The path starts with the part of the request, as in /requestBody/metrics/clusterLabel.
  const path = [...error.instancePath.split('/').slice(2), ...(missingProperty === undefined ? [] : [missingProperty])];
  return invalidField(operationId, path, ruleOf(error));
}

function ruleOf({ keyword, message = 'is invalid', params, parentSchema }: ErrorObject): string {
  if (keyword === 'required') return 'is required';
  if (keyword === 'enum') return `must be one of ${(params.allowedValues as string[]).join(', ')}`;
  if (params.format === 'date-time') return 'must be a time like 2026-01-31T12:00:00Z';
  const example: unknown = parentSchema?.example;
  return typeof example === 'string' ? `${message}, for example "${example}"` : message;
}
