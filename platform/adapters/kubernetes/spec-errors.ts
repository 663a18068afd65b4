import type { ErrorObject } from 'ajv';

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
