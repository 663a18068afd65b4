import { expect } from 'chai';
import fc from 'fast-check';
import { changeOf, closingBalance, hourlyBalances } from '../../../modules/cost/domain/savings/balance.ts';
import { mergeReadings, realizeDay } from '../../../modules/cost/domain/savings/day.ts';
import { bucketsOf, parseRealizedRange, parseTrendRange } from '../../../modules/cost/domain/savings/ranges.ts';
import { ratesOfHour } from '../../../modules/cost/domain/savings/rates.ts';
import { sumOf } from '../../../platform/domain/collections.ts';
import { DAY, Gi, HOUR, MINUTE } from '../../support/exporters.ts';
import { applied, at, released, workedExample } from './fixtures.ts';

const START = Date.UTC(2026, 2, 1, 5) / 1000;
const RATES = { cpuCoreHourUSD: 0.04, memoryGiBHourUSD: 0.005 };
const RUNS = { seed: 1, numRuns: 200 };

const changesIn = (events) => events.flatMap((event) => changeOf(event) ?? []);
/** Every item at least once, in any order. */
const shuffledWithRepeats = (items) =>
  fc.array(fc.constantFrom(...items)).chain((repeats) => {
    const all = [...items, ...repeats];
    return fc.shuffledSubarray(all, { minLength: all.length });
  });

const anyChanges = fc
  .array(
    fc
      .oneof(
        fc.record({ cpu: fc.integer({ min: -500, max: 500 }), memory: fc.nat(9), resets: fc.constant([]) }),
        fc.record({
          cpu: fc.constant(0),
          memory: fc.constant(0),
          resets: fc.subarray(['cpu', 'memory'], { minLength: 1 }),
        }),
      )
      .chain((change) =>
        fc.integer({ min: -3, max: 18 }).map((slot) => ({ ...change, time: START + slot * 10 * MINUTE })),
      ),
    { minLength: 1 },
  )
  .map((changes) => changes.map((change, id) => ({ ...change, id: `${id}` })));

describe('the balance of a workload', () => {
  it('gives 86.40 for a core on three replicas over 720 hours, in any order and with repetition', () => {
    fc.assert(
      fc.property(shuffledWithRepeats(workedExample('cart', START)), (events) => {
        const days = Array.from({ length: 33 }, (_, day) => {
          const balances = hourlyBalances(changesIn(events), START - 5 * HOUR + day * DAY, 24);
          return realizeDay({ balances, podSamples: Array(24).fill(36), rates: Array(24).fill(RATES) }).figures;
        });
        expect(sumOf(days, ({ cpuUSD, memoryUSD }) => cpuUSD + memoryUSD)).to.be.closeTo(86.4, 1e-9);
        expect(sumOf(days, ({ workloadHours }) => workloadHours)).to.equal(720);
      }),
      RUNS,
    );
  });

  it('is the mean of what held in each part of the hour, however the changes arrive', () => {
    const heldAt = (changes, time, resource) => {
      const past = changes.filter((change) => change.time <= time);
      const reset = Math.max(...past.filter(({ resets }) => resets.includes(resource)).map((change) => change.time));
      return sumOf(past, (change) => (change.time > reset ? change[resource] : 0));
    };
    fc.assert(
      fc.property(
        anyChanges.chain((changes) => fc.tuple(fc.constant(changes), shuffledWithRepeats(changes))),
        ([changes, arrived]) => {
          for (const resource of ['cpu', 'memory']) {
            hourlyBalances(arrived, START, 3).forEach((balance, hour) => {
              const slots = [0, 1, 2, 3, 4, 5].map((slot) => START + hour * HOUR + slot * 10 * MINUTE);
              expect(balance?.[resource] ?? 0).to.be.closeTo(
                sumOf(slots, (time) => heldAt(changes, time, resource)) / 6,
                1e-9,
              );
            });
            expect(closingBalance(arrived)[resource]).to.equal(heldAt(changes, Infinity, resource));
          }
        },
      ),
      RUNS,
    );
  });

  it('adds up containers, and counts a request only if it exists before and after', () => {
    const event = applied('cart', START, { cpu: '1', memory: '2Gi' }, { cpu: '250m', memory: '3Gi' });
    event.containers.push(
      { name: 'proxy', from: { requests: { cpu: '0.1' } }, to: { requests: { cpu: '50m', memory: '1Gi' } } },
      { name: 'limited', from: { limits: { cpu: '4' } }, to: { limits: { cpu: '1' } } },
    );
    expect(changeOf(event)).to.include({ cpu: 800, memory: -Gi });
    expect(changeOf(released('cart', START, [])).resets).to.deep.equal(['cpu', 'memory']);
  });
});

describe('pricing a day', () => {
  it('takes the rates of the latest run by the end of the hour, or else of the first', () => {
    const runs = [1.5, 3.5].map((hour) => ({ ...RATES, time: hour * HOUR }));
    expect([0, 1, 2, 3].map((hour) => ratesOfHour(runs, hour * HOUR).time / HOUR)).to.deep.equal([1.5, 1.5, 1.5, 3.5]);
  });

  it('falls back only where the store had nothing, and not where it shows no pod', () => {
    const day = {
      balances: Array(3).fill({ cpu: 1000, memory: Gi }),
      podSamples: [18, 0, null],
      rates: Array(3).fill(RATES),
    };
    expect(realizeDay({ ...day, recommendedReplicas: 4 }).figures).to.include({
      cpuCoreHours: 5.5,
      workloadHours: 3,
      replicasFromRecommendations: 1,
      withoutReplicas: 0,
    });
    expect(realizeDay(day).figures).to.include({
      cpuCoreHours: 1.5,
      replicasFromRecommendations: 0,
      withoutReplicas: 1,
    });
  });

  it('keeps what a store has since lost, and takes what it got late', () => {
    expect(mergeReadings([36, 12, null, null], [null, 36, 0, null, 5])).to.deep.equal([36, 36, 0, null, 5]);
  });
});

describe('the ranges of the savings charts', () => {
  const now = Date.UTC(2026, 2, 31, 12, 30) / 1000;

  it('default to 12 months or 30 days, the current one included', () => {
    const starts = (step) =>
      bucketsOf(parseRealizedRange({}, step, now), step).map(({ from }) => at(from).slice(0, 10));
    expect(starts('month')).to.have.length(12).and.to.include.members(['2025-04-01', '2026-03-01']);
    expect(starts('day')).to.have.length(30).and.to.include.members(['2026-03-02', '2026-03-31']);
  });

  it('chart nodes by the hour for up to seven days', () => {
    const stepFor = (days) => parseTrendRange({ from: at(now - days * DAY - 1) }, now).step;
    expect([stepFor(7), stepFor(7.1), parseTrendRange({}, now).step]).to.deep.equal(['hour', 'day', 'day']);
  });
});
