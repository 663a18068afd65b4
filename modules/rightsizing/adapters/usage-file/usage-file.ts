import { ResourceName } from '../../../../generated/models.ts';
import { getOrCreate } from '../../../../platform/domain/collections.ts';
import { AmountReader, checkUnit, SAMPLES } from './amounts.ts';
import { isReadable } from './convention.ts';
import { fileError } from './errors.ts';
import { identityKey, readSelector, REFINEMENTS, withDefaults, type Identity } from './identity.ts';
import { SampleCollector, type Samples } from './samples.ts';
import { Fault } from './skipped-rows.ts';
import { isTotalsLabel, readTable, type Row } from './table.ts';
import { TimeReader } from './timestamps.ts';

const COLUMN_OF = { cpu: 'cpu_cores', memory: 'memory_bytes' } as const;
const COLUMNS = { required: ['series', 'timestamp', COLUMN_OF.cpu, COLUMN_OF.memory], optional: REFINEMENTS } as const;
type UsageRow = Row<(typeof COLUMNS)['required' | 'optional'][number]>;

/** It has at least one sample. */
export interface Series {
  identity: Identity;
  samples: Samples;
  /** Rows that shared their time with another row of this series. */
  repeatedRows: number;
}

interface OpenSeries {
  identity: Identity;
  collector: SampleCollector;
}

export async function readUsageFile(path: string): Promise<{ series: Series[]; warnings: string[] }> {
  const times = new TimeReader(path);
  const amounts = new AmountReader(path);
  const index = new SeriesIndex();

  const warnings = await readTable(path, COLUMNS, (row) => {
    const series = index.seriesOf(row);
    if (series instanceof Fault) return series;
    const time = times.read(row.cell('timestamp'), row.line);
    if (time instanceof Fault) return time;
    const cpu = amounts.read(row, COLUMN_OF.cpu, SAMPLES.cpu);
    if (cpu instanceof Fault) return cpu;
    const memory = amounts.read(row, COLUMN_OF.memory, SAMPLES.memory);
    if (memory instanceof Fault) return memory;
    if (isReadable(cpu) || isReadable(memory)) series.collector.add(time, cpu, memory);
    return undefined;
  });

  const dateOrder = times.settleDateOrder();
  const decimalMark = amounts.settleDecimalMark();
  const series = index.withSamples().map(({ identity, collector }): Series => {
    const samples = collector.finish(dateOrder, decimalMark);
    return { identity, samples, repeatedRows: collector.rows - samples.times.length };
  });
  if (series.length === 0) {
    throw fileError(path, `No row has a value for ${COLUMN_OF.cpu} or ${COLUMN_OF.memory}. Export the data again.`);
  }
  for (const resource of ResourceName) {
    const values = series.map(({ samples }) => samples[resource]);
    checkUnit(path, COLUMN_OF[resource], resource, values);
  }
  return { series, warnings };
}

class SeriesIndex {
  readonly #byIdentity = new Map<string, OpenSeries>();
  /** So that a spelling is checked once, not in every row. */
  readonly #bySpelling = new Map<string, OpenSeries>();

  seriesOf(row: UsageRow): OpenSeries | Fault {
    const spelling = `${row.cell('series')}\n${row.cell('namespace')}\n${row.cell('kind')}\n${row.cell('container')}`;
    const known = this.#bySpelling.get(spelling);
    if (known) return known;

    const selector = readSelector(row);
    if (selector instanceof Fault) return selector;
    const identity = withDefaults(selector);
    const create = (): OpenSeries => ({ identity, collector: new SampleCollector() });
    const series = getOrCreate(this.#byIdentity, identityKey(identity), create);
    this.#bySpelling.set(spelling, series);
    return series;
  }

  withSamples(): OpenSeries[] {
    // A totals row passes for a sample when its sum of timestamps happens to read as a time.
    return [...this.#byIdentity.values()].filter(
      ({ identity, collector }) => collector.rows > (isTotalsLabel(identity.name) ? 1 : 0),
    );
  }
}
