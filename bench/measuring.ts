import { mochaHooks } from '../test/support/cleanup.ts';

export function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

export const median = (values) => quantile(values, 0.5);

export async function millisecondsOf(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Runs the contenders in turn, so that a busy moment of the machine hits them alike. Gives each one's results. */
export async function alternate(rounds, contenders) {
  const results = contenders.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, contender] of contenders.entries()) results[index].push(await contender());
  }
  return results;
}

const printed = (value) => Number(value.toPrecision(3));

/** Each figure is `{ measured, baseline }` with `atMost` or `atLeast`, a bound on their ratio. A miss is no error. */
export function printRatios(figures) {
  const rowOf = ({ measured, baseline, atMost, atLeast }) => {
    const ratio = measured / baseline;
    return {
      measured: printed(measured),
      baseline: printed(baseline),
      ratio: printed(ratio),
      target: atMost === undefined ? `at least ${printed(atLeast)}` : `at most ${printed(atMost)}`,
      result: ratio <= (atMost ?? Infinity) && ratio >= (atLeast ?? 0) ? 'met' : 'MISSED',
    };
  };
  console.table(Object.fromEntries(Object.entries(figures).map(([name, figure]) => [name, rowOf(figure)])));
}

/** Stops whatever the work has started. */
export async function benchmark(work) {
  try {
    await work();
  } finally {
    await mochaHooks.afterAll();
  }
}
