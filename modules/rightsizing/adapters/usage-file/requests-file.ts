import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../../../platform/domain/collections.ts';
import { AMOUNT_PER_UNIT } from '../../../../platform/domain/quantity.ts';
import { countOf, listSome } from '../../../../platform/domain/text.ts';
import type { Container } from '../../../../platform/domain/workload.ts';
import { AmountReader, checkUnit, DECLARED } from './amounts.ts';
import { choose, type Choice, type Readings } from './convention.ts';
import { quoted } from './errors.ts';
import { comparable, readSelector, REFINEMENTS, type Identity, type Selector } from './identity.ts';
import { Fault } from './skipped-rows.ts';
import { isTotalsLabel, readTable } from './table.ts';

const FIELDS = [
  { column: 'cpu_request_cores', part: 'requests', resource: 'cpu' },
  { column: 'memory_request_bytes', part: 'requests', resource: 'memory' },
  { column: 'cpu_limit_cores', part: 'limits', resource: 'cpu' },
  { column: 'memory_limit_bytes', part: 'limits', resource: 'memory' },
] as const;
type Field = (typeof FIELDS)[number];

const columnsOf = (part: Field['part']): Field['column'][] =>
  FIELDS.filter((field) => field.part === part).map(({ column }) => column);
const COLUMNS = {
  required: ['series', ...columnsOf('requests')],
  optional: [...REFINEMENTS, ...columnsOf('limits')],
} as const;

export type Resources = Pick<Container, 'requests' | 'limits'>;

export interface RequestsRow {
  line: number;
  selector: Selector;
  resources: Resources;
}

export async function readRequestsFile(path: string): Promise<{ rows: RequestsRow[]; warnings: string[] }> {
  const amounts = new AmountReader(path);
  const unsettled: { line: number; selector: Selector; cells: Map<Field, Readings<number>> }[] = [];

  const warnings = await readTable(path, COLUMNS, (row) => {
    const selector = readSelector(row);
    if (selector instanceof Fault) return selector;
    const cells = new Map<Field, Readings<number>>();
    for (const field of FIELDS) {
      const readings = amounts.read(row, field.column, DECLARED[field.resource]);
      if (readings instanceof Fault) return readings;
      cells.set(field, readings);
    }
    unsettled.push({ line: row.line, selector, cells });
    return undefined;
  });

  const decimalMark = amounts.settleDecimalMark();
  const rows = unsettled.map(({ cells, ...row }) => ({ ...row, resources: resourcesOf(cells, decimalMark) }));
  for (const { column, part, resource } of FIELDS) {
    const values = rows.map(({ resources }) => (resources[part][resource] ?? NaN) / AMOUNT_PER_UNIT[resource]);
    checkUnit(path, column, resource, [values]);
  }
  return { rows, warnings };
}

function resourcesOf(cells: Map<Field, Readings<number>>, decimalMark: Choice): Resources {
  const resources: Resources = { requests: {}, limits: {} };
  for (const [{ part, resource }, readings] of cells) {
    const amount = choose(readings, decimalMark);
    // Exports write 0 for what is not set, and a limit of 0 limits nothing.
    if (amount) resources[part][resource] = amount;
  }
  return resources;
}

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
