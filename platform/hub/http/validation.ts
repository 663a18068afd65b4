// Turns what the validator found into a problem that names the field and the rule. The value is never repeated.
import type { ErrorObject } from 'ajv';
import type { OperationId } from '../../../generated/operations.ts';
import { Problem } from '../../domain/problem.ts';
import type { BodySchema } from '../../domain/unknown-fields.ts';
import { versionRequired } from '../../domain/versions.ts';

interface Schema extends BodySchema {
  type?: string;
  properties?: Record<string, Schema>;
  items?: Schema;
  'x-error-code'?: string;
}

/** What the contract says of an operation, with every `$ref` followed. */
export interface DeclaredOperation {
  operationId: OperationId;
  parameters: { name: string; in: string; schema: Schema; 'x-error-code'?: string }[];
  requestBody?: { content: Record<string, { schema: Schema }> };
}

export function bodySchemaOf({ requestBody }: DeclaredOperation): Schema | undefined {
  return Object.values(requestBody?.content ?? {})[0]?.schema;
}

/** The path starts with the name of a parameter or of a field of the body. */
export function invalidField(operation: DeclaredOperation, path: readonly string[], rule: string): Problem {
  const code = declaredCode(operation, path) ?? defaultCode(path[0] ?? 'request');
  return new Problem(400, code, `${path.join('.')} ${rule}.`);
}

/** The innermost `x-error-code` along the path. */
function declaredCode(operation: DeclaredOperation, path: readonly string[]): string | undefined {
  const parameter = operation.parameters.find(({ name }) => name === path[0]);
  if (parameter) return parameter['x-error-code'];
  let schema = bodySchemaOf(operation);
  let code = schema?.['x-error-code'];
  for (const step of path) {
    schema = schema?.items ?? schema?.properties?.[step];
    code = schema?.['x-error-code'] ?? code;
  }
  return code;
}

function defaultCode(field: string): string {
  const snakeCase = field.replace(/([a-z])([A-Z])/g, '$1_$2').toLowerCase();
  return /^\w{1,63}$/.test(field) ? `invalid_${snakeCase}` : 'invalid_request';
}

export function validationProblem(operation: DeclaredOperation, errors: readonly ErrorObject[]): Problem {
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
  return invalidField(operation, path, ruleOf(error));
}

function ruleOf({ keyword, message = 'is invalid', params, parentSchema }: ErrorObject): string {
  if (keyword === 'required') return 'is required';
  if (keyword === 'enum') return `must be one of ${(params.allowedValues as string[]).join(', ')}`;
  if (params.format === 'date-time') return 'must be a time like 2026-01-31T12:00:00Z';
  const example: unknown = parentSchema?.example;
  return typeof example === 'string' ? `${message}, for example "${example}"` : message;
}
