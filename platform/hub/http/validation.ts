// Turns what the validator found into a problem that names the field and the rule. The value is never repeated.
import type { ErrorObject } from 'ajv';
import { Problem } from '../../domain/problem.ts';
import { versionRequired } from '../../domain/versions.ts';
import type { OperationId } from '../../../generated/operations.ts';

/** Most codes are `invalid_<field>`. */
const SPECIAL_CODES = new Map([
  ['id', 'invalid_workload_id'],
  ['from', 'invalid_time_range'],
  ['to', 'invalid_time_range'],
  ['expiresAt', 'invalid_expiry'],
]);

const POLICY = { invalid_policy: /^(type|name|description|clusters|spec)\b/ };
const TEAM = { invalid_team_id: /^id$/, invalid_selector: /^(namespaces|namespaceLabels|clusters|ownerValues)\b/ };
const SETTINGS = { invalid_settings: /^(?!reason$)/ };
const NOTIFICATION = { invalid_notification: /^(?!(reason|channelId|ruleId)$)/ };

/** Operations with one code for several fields, which are matched by their dotted path. */
const SHARED_CODES: Partial<Record<OperationId, Record<string, RegExp>>> = {
  createPolicy: POLICY,
  updatePolicy: POLICY,
  previewPolicyChange: { invalid_policy: /^changes\.\d+\.policy\b/ },
  putWorkloadOverride: { invalid_override: /^(description|spec)\b/ },
  reportWorkloadStatus: { invalid_item: /^items\b/ },
  reportEvents: { invalid_item: /^items\b/ },
  changeOwnPassword: { invalid_password: /Password$/ },
  createTeam: TEAM,
  updateTeam: TEAM,
  putRecommenderSettings: SETTINGS,
  putPricingSettings: SETTINGS,
  createNotificationChannel: NOTIFICATION,
  updateNotificationChannel: NOTIFICATION,
  createNotificationRule: NOTIFICATION,
  updateNotificationRule: NOTIFICATION,
  updateNotificationDigest: NOTIFICATION,
};

export function invalidField(operationId: OperationId, path: readonly string[], rule: string): Problem {
  const dotted = path.join('.');
  const [shared] = Object.entries(SHARED_CODES[operationId] ?? {}).find(([, fields]) => fields.test(dotted)) ?? [];
  return new Problem(400, shared ?? codeOf(path[0] ?? 'request'), `${dotted} ${rule}.`);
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
