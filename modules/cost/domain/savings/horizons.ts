// How long a figure stays open to correction, and how long it is kept.
import { DAY, HOUR } from '../../../../platform/domain/time.ts';

/** This long after a day has ended its pods are counted once more, for samples that reached the store late. */
export const SECOND_READING_AFTER = 6 * HOUR;
/** A month is rolled up this long after its end, and is final from then on. */
export const ROLL_UP_AFTER = 35 * DAY;
/** One late event is often followed by more, so its workload is not rolled up for this long. */
export const STAYS_OPEN_FOR = 7 * DAY;
/** An event that is older on arrival is ignored: it could no longer be told from a repetition. */
export const OLDEST_EVENT = 400 * DAY;
export const LONGEST_RANGE = (3 * 365 + 1) * DAY;
/** Covers the longest range and the month that it begins in. The totals are kept for ever. */
export const SERIES_KEPT_FOR = LONGEST_RANGE + 32 * DAY;
