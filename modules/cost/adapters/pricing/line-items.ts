// The rows of one file of a cost report. A file can be larger than memory, so none is held whole.
import { pipeline, type Readable } from 'node:stream';
import { arrayBuffer } from 'node:stream/consumers';
import { createGunzip, gunzipSync } from 'node:zlib';
import { parse } from 'csv-parse';
import { SourceError } from '../../../../platform/domain/problem.ts';
import { MIB } from '../../../../platform/domain/quantity.ts';
import { findColumns, type Column, type LineItem } from '../../domain/pricing/cost-report.ts';
import type { ReportFile } from '../../domain/pricing/report-files.ts';
import type { ReportStore } from './report-store.ts';

/** Rows count from 1, which in CSV is the header. */
export type Visit = (item: LineItem, row: number) => void;

/** A file is judged by its content, as a browser that downloads one may unpack it and keep its name. */
export async function readLineItems(store: ReportStore, file: ReportFile, visit: Visit): Promise<void> {
  if (file.size === 0) throw new SourceError('It is empty. Copy it again.');
  const slice = async (start: number, end = file.size): Promise<ArrayBuffer> =>
    arrayBuffer(await store.open(file, { start, end }));
  const signature = Buffer.from(await slice(0, Math.min(4, file.size))).toString('hex');

  if (signature === '50415231') return readParquet({ byteLength: file.size, slice }, visit);
  if (signature === '504b0304') {
    throw new SourceError('It is a zip archive. Have the report delivered as gzip or Parquet, or unpack it.');
  }
  const bytes = await store.open(file);
  // A failure destroys the last stream of a pipeline, so it reaches the reader without the callback.
  return readCsv(signature.startsWith('1f8b') ? pipeline(bytes, createGunzip(), () => undefined) : bytes, visit);
}

async function readCsv(text: Readable, visit: Visit): Promise<void> {
  const parser = parse({
    bom: true,
    record_delimiter: ['\r\n', '\n', '\r'],
    skip_empty_lines: true,
    max_record_size: MIB,
    relax_column_count: true,
  });
  let header: { columns: Map<Column, number>; width: number } | undefined;
  let row = 0;
  for await (const cells of pipeline(text, parser, () => undefined) as AsyncIterable<string[]>) {
    row++;
    if (!header) {
      header = { columns: findColumns(cells), width: cells.length };
    } else if (cells.length === header.width) {
      const { columns } = header;
      visit((column) => cells[columns.get(column) ?? cells.length], row);
    } else if (cells.some((cell) => cell.trim() !== '')) {
      throw new SourceError(
        `Row ${row} has ${cells.length} cells and the header ${header.width}. Copy the file again.`,
      );
    }
  }
}

/** Fetches only the columns that are used, one row group at a time. */
async function readParquet(
  file: { byteLength: number; slice(start: number, end?: number): Promise<ArrayBuffer> },
  visit: Visit,
): Promise<void> {
  const { parquetMetadataAsync, parquetReadObjects, parquetSchema } = await import('hyparquet');
  const metadata = await parquetMetadataAsync(file);
  const header = parquetSchema(metadata).children.map(({ element }) => element.name);
  const names = new Map([...findColumns(header)].map(([column, index]) => [column, header[index] ?? '']));
  const options = { file, metadata, columns: [...names.values()], compressors: { GZIP: gunzip } };
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    const rows: Record<string, unknown>[] = await parquetReadObjects({ ...options, rowStart, rowEnd });
    for (const [index, row] of rows.entries()) visit((column) => row[names.get(column) ?? ''], rowStart + index + 1);
    rowStart = rowEnd;
  }
}

function gunzip(page: Uint8Array, length: number): Uint8Array {
  return new Uint8Array(gunzipSync(page, { maxOutputLength: Math.max(1, length) }));
}
