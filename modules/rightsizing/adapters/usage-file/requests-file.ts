import { AMOUNT_PER_UNIT } from '../../../../platform/domain/quantity.ts';
import type { Container } from '../../../../platform/domain/workload.ts';
import { AmountReader, DECLARED } from './amounts.ts';
import { choose, type Choice, type Readings } from './convention.ts';
import { readSelector, REFINEMENTS, type Selector } from './identity.ts';
import { Fault } from './skipped-rows.ts';
import { readTable } from './table.ts';
import { checkUnit } from './units.ts';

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
