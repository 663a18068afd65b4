import { isMap, type YAMLMap } from 'yaml';
import { endOf, lineEnd, lineStart, startsLine, type Entry, type Splice } from './source-text.ts';

/** A comment on a removed line goes with it. Comments on lines of their own stay. */
export function removeEntry(text: string, map: YAMLMap.Parsed, entry: Entry): Splice[] {
  if (map.flow) return removeFromFlow(text, map, entry);
  const [start] = entry.key.range;
  const end = endOf(text, entry);
  // A mapping without entries would be read as null.
  if (map.items.length === 1) return [{ start, end, text: '{}' }];
  const inner = isMap(entry.value) && !entry.value.flow ? entry.value.items : [];
  if (inner.length === 0) return [wholeLines(text, start, end)];
  return [wholeLines(text, start, start), ...inner.map((one) => wholeLines(text, one.key.range[0], endOf(text, one)))];
}

function removeFromFlow(text: string, map: YAMLMap.Parsed, entry: Entry): Splice[] {
  const index = map.items.indexOf(entry);
  const [previous, next] = [map.items[index - 1], map.items[index + 1]];
  const [start] = entry.key.range;
  const end = endOf(text, entry);
  const rest = text.slice(end, lineEnd(text, end));
  if (startsLine(text, start) && /^\s*,\s*(?:#|$)/.test(rest)) return [wholeLines(text, start, end)];
  if (next) return [{ start, end: next.key.range[0], text: '' }];
  if (!previous) return [{ start: map.range[0], end: map.range[1], text: '{}' }];

  const afterPrevious = endOf(text, previous);
  if (!startsLine(text, start) || !/^\s*(?:#|$)/.test(rest)) return [{ start: afterPrevious, end, text: '' }];
  const comma = text.indexOf(',', afterPrevious);
  return [{ start: comma, end: comma + 1, text: '' }, wholeLines(text, start, end)];
}

/** Takes the line break before them, so that a file without a final one stays so. */
function wholeLines(text: string, start: number, end: number): Splice {
  return { start: lineEnd(text, lineStart(text, start) - 1), end: lineEnd(text, end), text: '' };
}
