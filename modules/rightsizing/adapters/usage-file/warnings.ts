// Warnings about a usage file that was read without fault, but may not say what its author meant.
import { groupBy, sumOf, unique } from '../../../../platform/domain/collections.ts';
import { countOf, listSome } from '../../../../platform/domain/text.ts';
import { DAY, formatDuration, formatTime } from '../../../../platform/domain/time.ts';
import { STEP } from '../../domain/sizing/profiles.ts';
import { quoted } from './errors.ts';
import { describeIdentity } from './identity.ts';
import { intervalOf, timesUntil } from './steps.ts';
import type { Series } from './usage-file.ts';

/** Scrapes are never exactly on time. */
const LONGEST_SPACING = STEP * 1.05;
/** The shortest window of any profile: after such a gap, it holds nothing earlier. */
const STRAY_AFTER = 7 * DAY;

export function warningsAbout(series: Series[], until: number): string[] {
  const warnings = [sparseSamples(series, until), repeatedTimes(series), similarNames(series), strayEnd(series, until)];
  return warnings.filter((warning) => warning !== undefined);
}

function sparseSamples(series: Series[], until: number): string | undefined {
  const sparse = series.flatMap((one) => {
    const spacing = intervalOf(one, until) ?? 0;
    return spacing > LONGEST_SPACING ? `${describeIdentity(one.identity)} every ${formatDuration(spacing)}` : [];
  });
  if (sparse.length === 0) return undefined;
  return (
    `Samples are typically more than 5 minutes apart for ${sparse.length} series: ${listSome(sparse)}. ` +
    'A peak between two of them goes unseen. Export a sample every 5 minutes, or the highest memory of each interval.'
  );
}

function repeatedTimes(series: Series[]): string | undefined {
  const repeating = series.filter(({ repeatedRows }) => repeatedRows > 0);
  if (repeating.length === 0) return undefined;
  const rows = sumOf(repeating, ({ repeatedRows }) => repeatedRows);
  const names = listSome(repeating.map(({ identity }) => describeIdentity(identity)));
  return (
    `Merged ${countOf(rows, 'row')} into another with the same series and timestamp, keeping the maximum: ${names}. ` +
    'A series counts as one pod.'
  );
}

function similarNames(series: Series[]): string | undefined {
  const looseForm = (name: string): string => name.normalize('NFKC').toLowerCase().replace(/\.$/, '');
  const similar = [...groupBy(unique(series.map(({ identity }) => identity.name)), looseForm).values()]
    .filter((names) => names.length > 1)
    .map((names) => names.map(quoted).join(' and '));
  if (similar.length === 0) return undefined;
  return `These series are sized apart, though their names nearly match: ${listSome(similar)}. Spell them alike to join them.`;
}

/** A mistyped year moves the end of the window away from all the other samples. */
function strayEnd(series: Series[], until: number): string | undefined {
  const lastTwoOfEach = series.flatMap((one) => [...timesUntil(one, until).subarray(-2)]);
  const [last, before] = unique(lastTwoOfEach).sort((a, b) => b - a);
  if (last === undefined || before === undefined || last - before <= STRAY_AFTER) return undefined;
  return (
    `The last sample, at ${formatTime(last)}, comes long after the one before it, at ${formatTime(before)}. ` +
    'If its timestamp is wrong, correct it, or end the period earlier with --until.'
  );
}
