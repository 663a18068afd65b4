import { createRequire } from 'node:module';
import { Ajv } from 'ajv';
import { decodeText } from '../../../../platform/adapters/text.ts';
import { groupBy } from '../../../../platform/domain/collections.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { workloadKey } from '../../../../platform/domain/workload.ts';
import type { RecommendationList } from '../../../../generated/models.ts';

/** Checks a report against the contract, since its values end up in manifests. */
export function parseReport(bytes: Uint8Array): RecommendationList {
  const { components } = createRequire(import.meta.url)('allot/openapi.json') as { components: object };
  const validate = new Ajv({ strict: false, validateFormats: false }).compile<RecommendationList>({
    $ref: '#/components/schemas/RecommendationList',
    components,
  });
  const report = parseJson(bytes);
  if (!validate(report)) {
    const [error] = validate.errors ?? [];
    throw unusable(`is not a list of recommendations: at ${error?.instancePath ?? ''}/ it ${error?.message ?? ''}`);
  }
  for (const [key, items] of groupBy(report.items, ({ workload }) => workloadKey(workload))) {
    if (items.length > 1) throw unusable(`has more than one recommendation for ${key}`);
  }
  return report;
}

function parseJson(bytes: Uint8Array): unknown {
  const text = decodeText(bytes);
  if (text.trim() === '') throw unusable('is empty');
  try {
    return JSON.parse(text);
  } catch {
    throw unusable('is not JSON, or is cut short');
  }
}

function unusable(why: string): SetupError {
  return new SetupError(`The report ${why}. Make one with "allot report --format json".`);
}
