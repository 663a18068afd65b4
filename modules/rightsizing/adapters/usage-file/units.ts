import type { ResourceName } from '../../../../generated/models.ts';
import { fileError } from './errors.ts';

const MOST_CORES = 1000;
const FEWEST_BYTES = 64 * 1024;

const IMPLAUSIBLE: Record<ResourceName, { test: (value: number) => boolean; causeAndFix: string }> = {
  cpu: {
    test: (cores) => cores > MOST_CORES,
    causeAndFix: `are above ${MOST_CORES} cores, so they cannot be cores. Convert them, or add their unit, as in 250m.`,
  },
  memory: {
    test: (bytes) => bytes < FEWEST_BYTES,
    causeAndFix: `are below ${FEWEST_BYTES} bytes, so they cannot be bytes. Convert them, or add their unit, as in 512Mi.`,
  },
};

/** Throws if a column, given in cores or bytes, is plainly in another unit or holds another column's values. */
export function checkUnit(path: string, column: string, resource: ResourceName, parts: ArrayLike<number>[]): void {
  const { test, causeAndFix } = IMPLAUSIBLE[resource];
  let positive = 0;
  let implausible = 0;
  for (const values of parts) {
    for (let index = 0; index < values.length; index++) {
      const value = values[index] ?? NaN;
      if (value > 0) positive++;
      if (value > 0 && test(value)) implausible++;
    }
  }
  if (implausible > positive / 2) throw fileError(path, `Most values of ${column} ${causeAndFix}`);
}
