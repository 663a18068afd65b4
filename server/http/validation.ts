// Turns what the validator found into a problem that names the field and the rule. The value is never repeated.
import type { ErrorObject } from 'ajv';
import { Problem } from '../../domain/problem.ts';
import { versionRequired } from '../../domain/versions.ts';

/** Most codes are `invalid_<field>`. */
const SPECIAL_CODES = new Map([
  ['id', 'invalid_workload_id'],
  ['from', 'invalid_time_range'],
  ['to', 'invalid_time_range'],
  ['expiresAt', 'invalid_expiry'],
]);

export function invalidField(field: string, message: string): Problem {
  const snakeCase = field.replace(/([a-z])([A-Z])/g, '$1_$2').toLowerCase();
  const code = SPECIAL_CODES.get(field) ?? (/^\w{1,64}$/.test(field) ? `invalid_${snakeCase}` : 'invalid_request');
  return new Problem(400, code, message);
}

export function validationProblem(errors: readonly ErrorObject[]): Problem {
  const [error] = errors;
  if (errors.some(({ params }) => params.missingProperty === 'if-match')) return versionRequired();
  if (!error) return new Problem(400, 'invalid_request', 'The request does not match the contract.');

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
  return invalidField(path[0] ?? 'request', `${path.join('.')} ${ruleOf(error)}.`);
}

function ruleOf({ keyword, message = 'is invalid', params, parentSchema }: ErrorObject): string {
  if (keyword === 'required') return 'is required';
  if (keyword === 'enum') return `must be one of ${(params.allowedValues as string[]).join(', ')}`;
  if (params.format === 'date-time') return 'must be a time like 2026-01-31T12:00:00Z';
  const example: unknown = parentSchema?.example;
  return typeof example === 'string' ? `${message}, for example "${example}"` : message;
}
