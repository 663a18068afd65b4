import { expect } from 'chai';
import fc from 'fast-check';
import { gridCovering, timeAt } from '../../../platform/domain/series.ts';
import { DAY, distinct, HOUR, Mi, MINUTE, pod, recentStep } from '../../support/exporters.ts';
import { needs } from '../../support/programs.ts';
import { sourceAt, startStore } from '../../support/stores.ts';

/** The events lie around midnight, where one day's reading ends and the next begins. */
const MIDNIGHT = Math.floor(recentStep() / DAY) * DAY - DAY;
const [START, END] = [MIDNIGHT - 5 * HOUR, MIDNIGHT + 8 * HOUR];
const GRID = gridCovering(START, END, HOUR);

const lives = fc.record({
  every: fc.constantFrom(15, 30, MINUTE, 2 * MINUTE, 5 * MINUTE),
  events: fc.array(
    fc.record({
      pause: fc.integer({ min: 21 * MINUTE, max: HOUR }),
      what: fc.constantFrom('kill', 'crash', 'resize'),
      /** After a kill, something may raise the limit at once. */
      isAnswered: fc.boolean(),
      limit: fc.integer({ min: 100, max: 4000 }),
    }),
    { minLength: 1, maxLength: 9 },
  ),
});

/** The container's state from each moment on, and the highest limit at which it was killed in each hour. */
function play({ every, events }) {
  const states = [{ time: START, restarts: 0, oomKilled: false, limit: 512 }];
  const kills = new Map();
  let time = START + 2 * HOUR;
  for (const { pause, what, isAnswered, limit } of events) {
    const before = states.at(-1);
    time += pause;
    if (what === 'resize') states.push({ ...before, time, limit });
    else states.push({ ...before, time, restarts: before.restarts + 1, oomKilled: what === 'kill' });
    if (what !== 'kill') continue;
    const hour = Math.ceil((Math.ceil(time / every) * every) / HOUR) * HOUR;
    kills.set(hour, Math.max(kills.get(hour) ?? 0, before.limit));
    if (isAnswered) states.push({ ...states.at(-1), time: time + 1, limit: before.limit + limit });
  }
  return { stateAt: (moment) => states.findLast((state) => state.time <= moment), kills };
}

describe('OOM kills among crashes and resizes', () => {
  needs('prometheus');

  it('are each found once, with the limit of their time', async () => {
    const { SEED = 1, RUNS = 60 } = process.env;
    const plays = fc
      .sample(lives, { seed: Number(SEED), numRuns: Number(RUNS) })
      .map((life) => ({ ...life, ...play(life) }));
    const workloads = plays.map((_, index) => ({ namespace: 'shop', kind: 'Deployment', name: `web-${index}` }));
    const series = plays.map(({ every, stateAt }, index) => {
      const container = {
        restarts: (time) => stateAt(time).restarts,
        oomKilled: (time) => stateAt(time).oomKilled,
        limits: { memory: (time) => stateAt(time).limit * Mi },
      };
      const identity = { namespace: 'shop', name: `web-${index}-a`, owner: `Deployment/web-${index}` };
      return pod({ ...identity, containers: [container], from: START, to: END, every });
    });
    const store = await startStore('prometheus', distinct(series));
    const usage = await sourceAt(store.url).readUsage({
      workloads,
      until: END,
      grids: { oomKills: GRID, oomLimit: GRID },
    });
    await store.stop();

    for (const [index, { kills, every, events }] of plays.entries()) {
      const { oomKills, oomLimit } = usage.of(workloads[index]).containers.get('app') ?? {};
      const found = Array.from({ length: GRID.length }, (_, step) => step)
        .filter((step) => oomKills?.podsAt(step))
        .map((step) => [timeAt(GRID, step), oomLimit.valueAt(step, 'max') / Mi]);
      expect(found, JSON.stringify({ every, events })).to.deep.equal([...kills]);
    }
    expect(plays.filter(({ kills }) => kills.size > 1)).to.not.have.length(0);
  });
});
