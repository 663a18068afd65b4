// Writes series straight into Prometheus's storage format, which is some fifty times faster than sending them.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compareText, groupBy, unique } from '../../platform/domain/collections.ts';
import { Bytes } from './bytes.ts';
import { encodeChunk } from './chunk.ts';

/** What compaction ends at under the usual retention, so the store is at rest from its start. */
const BLOCK_SECONDS = 54 * 3600;
const SAMPLES_PER_CHUNK = 120;
const XOR_ENCODING = 1;

const pairsOf = (labels) =>
  Object.entries(labels)
    .filter(([, value]) => value !== undefined)
    .sort(([a], [b]) => compareText(a, b));

/** Each series is `{ labels, from, to, every, valueAt }`, in whole seconds. With gaps, `runs` has its `{ from, to }`. */
export function writeBlocks(folder, series) {
  const sorted = series
    .map((one) => ({ ...one, pairs: pairsOf(one.labels), key: pairsOf(one.labels).flat().join('\0') }))
    .sort((a, b) => compareText(a.key, b.key));
  const first = series.reduce((earliest, { from }) => Math.min(earliest, from), Infinity);
  const last = series.reduce((latest, { to }) => Math.max(latest, to), 0);
  for (let start = first - (first % BLOCK_SECONDS); start <= last; start += BLOCK_SECONDS) {
    writeBlock(folder, sorted, start, Math.min(start + BLOCK_SECONDS, last + 1));
  }
}

function writeBlock(folder, series, start, end) {
  const segment = new Bytes().uint32(0x85bd40dd).uint32(0x01000000);
  const entries = series
    .map((one) => ({
      pairs: one.pairs,
      chunks: (one.runs ?? [one]).flatMap((run) => appendChunks(segment, { ...one, ...run }, start, end)),
    }))
    .filter(({ chunks }) => chunks.length > 0);
  const ulid = String(start).padStart(26, '0');
  const meta = { ulid, minTime: start * 1000, maxTime: end * 1000, compaction: { level: 4 }, version: 1 };
  mkdirSync(join(folder, ulid, 'chunks'), { recursive: true });
  writeFileSync(join(folder, ulid, 'chunks/000001'), segment.content());
  writeFileSync(join(folder, ulid, 'index'), indexOf(entries));
  writeFileSync(join(folder, ulid, 'meta.json'), JSON.stringify(meta));
}

function appendChunks(segment, { from, to, every, valueAt }, start, end) {
  const chunks = [];
  const last = Math.min(to, end - 1);
  let time = from + Math.max(0, Math.ceil((start - from) / every)) * every;
  for (; time <= last; time += SAMPLES_PER_CHUNK * every) {
    const count = Math.min(SAMPLES_PER_CHUNK, Math.floor((last - time) / every) + 1);
    const data = encodeChunk({ from: time, every, count }, valueAt);
    chunks.push({ first: time * 1000, last: (time + (count - 1) * every) * 1000, offset: segment.length });
    segment.uvarint(data.length).checksummed(() => segment.byte(XOR_ENCODING).append(data));
  }
  return chunks;
}

function indexOf(entries) {
  const index = new Bytes().uint32(0xbaaad700).byte(2);
  const section = (write) => {
    const [offset, body] = [index.length, new Bytes()];
    write(body);
    index.uint32(body.length).checksummed(() => index.append(body.content()));
    return offset;
  };
  const table = (rows, write) => section((body) => rows.reduce(write, body.uint32(rows.length)));

  const symbols = unique(entries.flatMap(({ pairs }) => pairs.flat())).sort();
  const symbolIds = new Map(symbols.map((symbol, id) => [symbol, id]));
  const symbolsAt = table(symbols, (body, symbol) => body.text(symbol));

  const seriesAt = index.length;
  const mentions = entries.flatMap((entry) => {
    const id = index.alignTo(16).length / 16;
    const body = seriesEntry(entry, symbolIds);
    index.uvarint(body.length).checksummed(() => index.append(body));
    // The empty pair lists every series.
    return [['', ''], ...entry.pairs].map((pair) => ({ pair, id }));
  });

  const postingsAt = index.alignTo(4).length;
  const postings = [...groupBy(mentions, ({ pair }) => pair.join('\0'))]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, alike]) => [...alike[0].pair, table(alike, (body, { id }) => body.uint32(id))]);
  const labelTableAt = section((body) => body.uint32(0));
  const postingsTableAt = table(postings, (body, [name, value, at]) => body.byte(2).text(name).text(value).uvarint(at));

  const contents = [symbolsAt, seriesAt, postingsAt, labelTableAt, postingsAt, postingsTableAt];
  return index.checksummed(() => contents.forEach((offset) => index.uint32(0).uint32(offset))).content();
}

function seriesEntry({ pairs, chunks }, symbolIds) {
  const body = new Bytes().uvarint(pairs.length);
  for (const symbol of pairs.flat()) body.uvarint(symbolIds.get(symbol));
  body.uvarint(chunks.length);
  chunks.forEach(({ first, last, offset }, at) => {
    const previous = chunks[at - 1];
    if (previous) body.uvarint(first - previous.last);
    else body.varint(first);
    body.uvarint(last - first);
    if (previous) body.varint(offset - previous.offset);
    else body.uvarint(offset);
  });
  return body.content();
}
