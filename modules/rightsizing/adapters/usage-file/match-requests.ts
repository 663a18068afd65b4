import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../../../platform/domain/collections.ts';
import { countOf, listSome } from '../../../../platform/domain/text.ts';
import { quoted } from './errors.ts';
import { comparable, REFINEMENTS, type Identity, type Selector } from './identity.ts';
import type { RequestsRow } from './requests-file.ts';
import { isTotalsLabel } from './table.ts';

const REASONS = {
  unmatched: 'no series in the usage file matches. Check the names',
  ambiguous: 'several series match. Add the namespace, kind or container',
  conflicting: 'another row gives the same series other values. Keep one of them',
};

export interface Matches {
  rowOf: Map<Identity, RequestsRow>;
  warnings: string[];
}

/** A row applies to the one series that it matches and that no more specific row has taken. */
export function matchRequests(path: string, rows: RequestsRow[], identities: Identity[]): Matches {
  const byName = groupBy(identities, ({ name }) => comparable(name));
  const rowOf = new Map<Identity, RequestsRow>();
  const unused: { row: RequestsRow; reason: string }[] = [];

  for (const row of rows.toSorted((a, b) => specificity(b.selector) - specificity(a.selector))) {
    const matching = (byName.get(comparable(row.selector.name)) ?? []).filter((one) => selects(row.selector, one));
    const [free, ...alsoFree] = matching.filter((identity) => !rowOf.has(identity));
    if (matching.length === 0) {
      if (!isTotalsLabel(row.selector.name)) unused.push({ row, reason: REASONS.unmatched });
    } else if (alsoFree.length > 0) {
      unused.push({ row, reason: REASONS.ambiguous });
    } else if (free) {
      rowOf.set(free, row);
    } else if (!matching.some((identity) => isDeepStrictEqual(rowOf.get(identity)?.resources, row.resources))) {
      unused.push({ row, reason: REASONS.conflicting });
    }
  }

  unused.sort((a, b) => a.row.line - b.row.line);
  const warnings = [...groupBy(unused, ({ reason }) => reason)].map(([reason, group]) => {
    const names = group.map(({ row }) => describeRow(row));
    return `${path}: Left out ${countOf(group.length, 'row')} because ${reason}: ${listSome(names)}.`;
  });
  return { rowOf, warnings };
}

function specificity(selector: Selector): number {
  return REFINEMENTS.filter((part) => selector[part] !== undefined).length;
}

function selects(selector: Selector, identity: Identity): boolean {
  return REFINEMENTS.every((part) => comparable(selector[part] ?? identity[part]) === comparable(identity[part]));
}

function describeRow({ line, selector }: RequestsRow): string {
  const { namespace, kind, name, container } = selector;
  return `${quoted([namespace, kind, name, container].filter(Boolean).join('/'))} on line ${line}`;
}
