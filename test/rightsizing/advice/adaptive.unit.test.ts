import { expect } from 'chai';
import fc from 'fast-check';
import { describeSteps } from '../../../modules/rightsizing/domain/explaining/calculation.ts';
import { PROFILES, strategyOf } from '../../../modules/rightsizing/domain/sizing/profiles.ts';
import { parseQuantity } from '../../../platform/domain/quantity.ts';
import { noise } from '../../../platform/domain/random.ts';
import { Gi, Mi, OOM_KILLED, recommendation, repeat, sized, THROTTLED } from './builders.ts';

const PER_DAY = 288;
const fortnight = (valueAt) => Array.from({ length: 14 * PER_DAY }, (_, step) => valueAt(step / PER_DAY, step));
const adaptive = (usage, workload) => sized({ usage }, { strategy: 'adaptive', ...workload });
const amountOf = ({ recommended }, resource) => parseQuantity(recommended.requests[resource], resource);

describe('the adaptive strategy', () => {
  it('is named in the recommendation, and is the default', () => {
    expect(recommendation({ strategy: 'adaptive' }).strategyName).to.equal('adaptive');
    expect(strategyOf(PROFILES.production)).to.equal('adaptive');
  });

  it('covers the whole of a tail that is cheap to cover', () => {
    // A twenty-fifth of the time at 510m, which p95 does not see.
    const { explanation } = adaptive({ cpu: fortnight((_, step) => (step % 25 ? 500 : 510)) });
    expect(explanation.cpu).to.include({ statistic: 'p100', base: '510m' });
  });

  it('leaves rare, high bursts uncovered, but stays near the percentile of the profile', () => {
    expect(adaptive({ cpu: fortnight((_, step) => (step % 50 ? 500 : 4000)) }).explanation.cpu.base).to.equal('500m');
    const frequent = adaptive({ cpu: fortnight((_, step) => (step % 19 ? 100 : 2000)) });
    expect(frequent.explanation.cpu).to.include({ statistic: '0.85*p95', base: '1700m' });
  });

  it('follows a rise of the level at once, where the percentile needs most of a day', () => {
    const cpu = fortnight((day) => (day < 13.45 ? 200 : 900));
    expect(amountOf(sized({ usage: { cpu } }), 'cpu')).to.equal(230);
    expect(amountOf(adaptive({ cpu }), 'cpu')).to.be.within(900, 950);
  });

  it("adds a week's steady growth, and takes neither a spike nor one step for growth", () => {
    const growthOf = (memory) => adaptive({ memory }).explanation.memory.growth;
    expect(growthOf(fortnight((day) => (1000 + 20 * Math.floor(day)) * Mi))).to.equal('140Mi');
    expect(growthOf(fortnight((day) => (Math.floor(day) === 13 ? 2 * Gi : Gi)))).to.equal(undefined);
    expect(growthOf(fortnight((day) => (day < 7 ? Gi : 2 * Gi)))).to.equal(undefined);
  });

  it('gives small and bursty memory a wider margin than large and steady memory', () => {
    const marginOf = (memory) => adaptive({ memory }).explanation.memory.margin;
    expect([176 * Mi, 704 * Mi, 3 * Gi, 48 * Gi].map(marginOf)).to.deep.equal([0.3, 0.15, 0.075, 0.075]);
    expect(marginOf(fortnight((_, step) => (step % 100 ? 352 * Mi : 704 * Mi)))).to.equal(0.319);
  });

  it('gives memory a wider margin until it has seen a week', () => {
    const marginAfter = (days) => adaptive({ memory: repeat(704 * Mi, days * PER_DAY) }).explanation.memory.margin;
    expect([1, 3.5, 7, 14].map(marginAfter)).to.deep.equal([0.189, 0.173, 0.15, 0.15]);
  });

  it('rounds a small CPU request to the millicore', () => {
    expect([20, 200].map((cpu) => adaptive({ cpu }).recommended.requests.cpu)).to.deep.equal(['22m', '205m']);
  });

  it('grows a starved container from what it was given', () => {
    const given = { limits: { memory: Gi }, usage: { ...THROTTLED, ...OOM_KILLED } };
    expect(sized(given, { strategy: 'adaptive' }).recommended.requests).to.deep.equal({
      cpu: '1200m',
      memory: '1232Mi',
    });
  });

  it('explains itself in words that end at the request', () => {
    const container = adaptive({ memory: fortnight((day) => (1000 + 20 * Math.floor(day)) * Mi) });
    const words = describeSteps(container, 'memory').join(' ');
    expect(words).to.include("a week's growth is added: 140Mi").and.include('and the growth make');
    expect(describeSteps(container, 'cpu').join(' ')).to.include('It stops at the peak, 200m');
  });

  it('keeps memory above the peak and CPU above the last day, for any fortnight with gaps', () => {
    const shape = fc.record({
      seed: fc.nat(),
      level: fc.integer({ min: 1, max: 4000 }),
      slope: fc.integer({ min: -6, max: 20 }),
      burstEvery: fc.integer({ min: 2, max: 500 }),
      gapFrom: fc.integer({ min: 0, max: 12 }),
    });
    const property = fc.property(shape, ({ seed, level, slope, burstEvery, gapFrom }) => {
      const cpu = fortnight((day, step) => {
        if (day >= gapFrom && day < gapFrom + 1) return null;
        return level * (1 + (slope * day) / 100) * (1 + noise(seed, step)) * (step % burstEvery ? 1 : 5);
      });
      const container = adaptive({ cpu, memory: cpu.map((value) => value && value * Mi) });
      expect(amountOf(container, 'memory')).to.be.at.least(Math.max(...cpu) * Mi * 1.075 - 1);
      expect(amountOf(container, 'cpu')).to.be.at.least(cpu.slice(-PER_DAY).sort((a, b) => a - b)[PER_DAY / 2 - 1]);
    });
    fc.assert(property, { seed: 8, numRuns: 60 });
  });
});

describe("a recommendation's trial", () => {
  const trialOf = (usage, workload) => sized({ usage }, workload).explanation.trial;

  it('holds the rule, computed without the last third, against that third', () => {
    expect(trialOf({})).to.deep.equal({
      cpu: { days: 4, request: '230m', peak: '200m', timeAbove: 0, daysAbove: 0 },
      memory: { days: 4, request: '460Mi', peak: '400Mi', timeAbove: 0, daysAbove: 0 },
    });
  });

  it('sees nothing of the days that it is scored on, not even an OOM kill', () => {
    const memory = fortnight((day) => (day < 13 ? 400 : 900) * Mi);
    for (const risks of [{}, OOM_KILLED]) {
      expect(trialOf({ memory, ...risks }).memory).to.deep.equal({
        days: 4,
        request: '460Mi',
        peak: '900Mi',
        timeAbove: 0.25,
        daysAbove: 1,
      });
    }
  });

  it('tries the strategy that is in use', () => {
    expect(trialOf({}, { strategy: 'adaptive' }).cpu.request).to.equal('205m');
  });

  it('says why it could not be made', () => {
    expect(trialOf({ cpu: repeat(200, 2 * PER_DAY) }).cpu).to.deep.equal({ skipReason: 'too-little-history' });
    const stopped = fortnight((day) => (day < 9 ? 200 : null));
    expect(trialOf({ cpu: stopped }).cpu).to.deep.equal({ skipReason: 'no-recent-usage' });
    expect(trialOf({ cpu: undefined })).to.have.keys('memory');
  });
});
