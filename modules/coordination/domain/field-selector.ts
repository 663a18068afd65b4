import type { LeaseName } from './lease.ts';
import { badRequest } from './status.ts';

export interface FieldCondition {
  field: keyof LeaseName;
  operator: '=' | '!=';
  value: string;
}

const TERM = /^metadata\.(name|namespace)(!=|==?)([^=]*)$/;

/** Reads `metadata.name=a,metadata.namespace!=b`. All of the conditions must hold. */
export function parseFieldSelector(text: string): FieldCondition[] {
  const terms = text.split(',').filter(Boolean);
  return terms.map((term) => {
    const [, field, operator, value = ''] = TERM.exec(term) ?? [];
    if (field !== 'name' && field !== 'namespace') {
      throw badRequest(
        'fieldSelector compares metadata.name or metadata.namespace with =, == or !=, and nothing else.',
      );
    }
    return { field, operator: operator === '!=' ? '!=' : '=', value };
  });
}
