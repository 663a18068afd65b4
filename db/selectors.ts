import type { LabelSelector } from '../platform/domain/kubernetes/objects.ts';
import { expressionsOf } from '../platform/domain/kubernetes/selector-text.ts';
import type { Query } from './sql.ts';

/** Keeps the rows whose labels, a `jsonb` column, the selector matches. */
export function whereSelected(query: Query, column: string, selector: LabelSelector = {}): Query {
  for (const { key, operator, values = [] } of expressionsOf(selector)) {
    const label = '(?? ->> ?::text)';
    if (operator === 'Exists') query.whereRaw(`${label} is not null`, [column, key]);
    else if (operator === 'DoesNotExist') query.whereRaw(`${label} is null`, [column, key]);
    else {
      const isListed = `coalesce(${label} in (${values.map(() => '?').join()}), false)`;
      query.whereRaw(operator === 'In' ? isListed : `not ${isListed}`, [column, key, ...values]);
    }
  }
  return query;
}
