// Just enough protobuf and snappy to send samples with Prometheus remote write.

/** The value that marks a series as ended. */
export const STALE = Symbol('stale');

function varint(value) {
  const bytes = [];
  for (; value >= 128; value = Math.floor(value / 128)) bytes.push((value % 128) + 128);
  return Buffer.from([...bytes, value]);
}

function field(number, ...parts) {
  const content = Buffer.concat(parts);
  return Buffer.concat([varint(number * 8 + 2), varint(content.length), content]);
}

/** Each sample is 18 bytes, since any recent time in milliseconds takes six. */
function encodeSamples(samples) {
  const bytes = Buffer.alloc(samples.length * 18);
  samples.forEach(([time, value], index) => {
    const at = index * 18;
    bytes.set([0x12, 16, 0x09], at);
    if (value === STALE) bytes.writeBigUInt64LE(0x7ff0000000000002n, at + 3);
    else bytes.writeDoubleLE(value, at + 3);
    bytes[at + 11] = 0x10;
    let rest = Math.round(time * 1000);
    for (let byte = 0; byte < 6; byte++, rest = Math.floor(rest / 128))
      bytes[at + 12 + byte] = (rest % 128) + (byte < 5 ? 128 : 0);
  });
  return bytes;
}

function encodeLabels(labels) {
  const entries = Object.entries(labels)
    .filter(([, value]) => value)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return Buffer.concat(
    entries.map(([name, value]) => field(1, field(1, Buffer.from(name)), field(2, Buffer.from(value)))),
  );
}

/** One uncompressed literal, which is valid snappy. */
function snappy(data) {
  const literal = Buffer.alloc(5, 63 << 2);
  literal.writeUInt32LE(data.length - 1, 1);
  return Buffer.concat([varint(data.length), literal, data]);
}

/**
 * Each series is `{ labels, from, to, every, valueAt }`. They are sent in slices of so many seconds, oldest first,
 * because Prometheus refuses samples that are more than half a block older than its newest. With `delayAt`, a scrape
 * is so many seconds late.
 */
export async function remoteWrite(url, series, slice = 1800) {
  const cursors = series.map((one) => ({ ...one, encoded: encodeLabels(one.labels), next: one.from }));
  const last = series.reduce((latest, { to }) => Math.max(latest, to), 0);
  for (let start = series.reduce((first, { from }) => Math.min(first, from), Infinity); start <= last; start += slice) {
    const messages = [];
    for (const cursor of cursors) {
      const samples = [];
      for (; cursor.next < start + slice && cursor.next <= cursor.to; cursor.next += cursor.every) {
        const value = cursor.valueAt(cursor.next);
        if (value !== undefined) samples.push([cursor.next + (cursor.delayAt?.(cursor.next) ?? 0), value]);
      }
      if (samples.length > 0) messages.push(field(1, cursor.encoded, encodeSamples(samples)));
    }
    if (messages.length === 0) continue;
    const headers = { 'content-encoding': 'snappy', 'content-type': 'application/x-protobuf' };
    const response = await fetch(`${url}/api/v1/write`, {
      method: 'POST',
      headers,
      body: snappy(Buffer.concat(messages)),
    });
    if (!response.ok) throw new Error(`Remote write: ${response.status} ${await response.text()}`);
  }
}
