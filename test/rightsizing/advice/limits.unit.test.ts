import { expect } from 'chai';
import { parseQuantity } from '../../../platform/domain/quantity.ts';
import { Mi, OOM_KILLED, repeat, sized, THROTTLED } from './builders.ts';

const KEEP = { cpuLimits: 'keep' };
const REMOVE = { cpuLimits: 'remove' };
const ratio = (cpuLimitRatio) => ({ cpuLimits: 'ratio', cpuLimitRatio });

describe('limits', () => {
  describe('of CPU', () => {
    const BRIEF = { cpu: repeat(200, 11) };
    const NO_DATA = { cpu: undefined };

    // The request goes from 100m to 230m, unless the row says otherwise.
    for (const [title, settings, limit, usage, expected, limitRule] of [
      ['keep: leaves the limit alone', KEEP, 1001, {}, '1001m', 'keep'],
      ['keep: adds none', KEEP, undefined, {}, undefined, 'keep'],
      ['keep: rises to the request', KEEP, 200, {}, '230m', 'keep'],
      ['keep: rises to a request of 10.35 cores', KEEP, 10_000, { cpu: 9000 }, '10350m', 'keep'],
      ['keep: grows by a fifth when throttled', KEEP, 1001, THROTTLED, '1205m', 'keep'], // 1201.2
      ['keep: rises to the request when a fifth is too little', KEEP, 150, THROTTLED, '230m', 'keep'],
      ['keep: adds none when throttled', KEEP, undefined, THROTTLED, undefined, 'keep'],
      ['remove: drops the limit', REMOVE, 1000, {}, undefined, 'remove'],
      ['remove: drops it on little data', REMOVE, 1000, BRIEF, undefined, 'remove'],
      ['remove: leaves it without data', REMOVE, 1000, NO_DATA, '1', 'keep'],
      ['ratio: multiplies the new request', ratio('2'), 1000, {}, '460m', 'ratio 2'],
      ['ratio: rounds up to 5m', ratio('1.25'), 1000, {}, '290m', 'ratio 1.25'], // 287.5
      ['ratio: adds a limit', ratio('2'), undefined, {}, '460m', 'ratio 2'],
      ['ratio: never goes under the request', ratio('0.5'), 1000, {}, '230m', 'ratio 1'],
      ['ratio: raises a throttled limit', ratio('2'), 300, THROTTLED, '460m', 'ratio 2'],
      ['ratio: grows a throttled limit that it would lower', ratio('2'), 1000, THROTTLED, '1200m', 'keep'],
      ['ratio: raises on little data', ratio('2'), 300, BRIEF, '460m', 'ratio 2'],
      ['ratio: does not lower on little data', ratio('2'), 1000, BRIEF, '1', 'keep'],
      ['ratio: adds none on little data', ratio('2'), undefined, BRIEF, undefined, 'keep'],
      ['ratio: leaves the limit without data', ratio('2'), 1000, NO_DATA, '1', 'keep'],
    ]) {
      it(title, () => {
        const result = sized({ requests: { cpu: 100 }, limits: { cpu: limit }, usage }, { settings });
        expect(result.recommended.limits.cpu).to.equal(expected);
        expect(result.explanation.cpu.limitRule).to.equal(limitRule);
      });
    }

    it('are listed for removal only when there is one to remove', () => {
      expect(sized({ limits: { cpu: 2000 } }, { settings: REMOVE }).removeLimits).to.deep.equal(['cpu']);
      expect(sized({}, { settings: REMOVE })).not.to.have.property('removeLimits');
      expect(sized({ limits: { cpu: 2000 } }, { settings: KEEP })).not.to.have.property('removeLimits');
    });
  });

  describe('of memory', () => {
    const BRIEF = { memory: repeat(400 * Mi, 11) };

    const DAYS = (count) => ({ memory: repeat(400 * Mi, count * 288) });
    const KILLED = { memory: 300 * Mi, ...OOM_KILLED };

    // Usage calls for a request of 460Mi and a limit of 612Mi. Sizes are a request and a limit, in Mi.
    for (const [title, memoryLimitEqualsRequest, before, usage, after, reason] of [
      ['by default: adds none', undefined, [1024], {}, [460]],
      ['by default: leaves an ample limit alone', undefined, [1024, 2048], {}, [460, 2048]],
      ['by default: raises a tight limit', undefined, [100, 500], {}, [460, 612]],
      ['by default: lowers a pair, with the margin of a limit', undefined, [1024, 1024], {}, [612, 612]],
      ['by default: raises a pair to that margin', undefined, [500, 500], {}, [612, 612]],
      ['by default: lowers a pair on seven days', undefined, [1024, 1024], DAYS(7), [612, 612]],
      ['by default: holds a pair on six', undefined, [1024, 1024], DAYS(6), [1024, 1024], 'ShortHistory'],
      ['by default: raises a pair on one', undefined, [500, 500], DAYS(1), [612, 612]],
      ['by default: raises a pair after a kill', undefined, [1024, 1024], KILLED, [1232, 1232]],
      ['by default: raises the limit after a kill', undefined, [400, 1024], KILLED, [460, 1232]],
      ['equal: falls to the request', true, [100, 1024], {}, [612, 612]],
      ['equal: falls on a short history', true, [100, 1024], DAYS(1), [612, 612]],
      ['equal: adds a limit', true, [100], {}, [612, 612]],
      ['equal: rises on little data', true, [100, 200], BRIEF, [612, 612]],
      ['equal: does not fall on little data', true, [100, 1024], BRIEF, [612, 1024], 'TooLittleData'],
      ['equal: adds none on little data', true, [100], BRIEF, [612], 'TooLittleData'],
      ['equal: leaves the limit without data', true, [100, 1024], { memory: undefined }, [100, 1024]],
      ['keep: lowers the request of a pair alone', false, [1024, 1024], {}, [460, 1024]],
      ['keep: adds none', false, [100], {}, [460]],
      ['keep: rises above the request', false, [100, 420], {}, [460, 612]],
    ]) {
      it(title, () => {
        const [request, limit] = before.map((amount) => amount * Mi);
        const given = { requests: { memory: request }, limits: { memory: limit }, usage };
        const { recommended, heldBack = [] } = sized(given, { settings: { memoryLimitEqualsRequest } });
        const amounts = [recommended.requests.memory, recommended.limits.memory].filter(Boolean);
        expect(amounts.map((quantity) => parseQuantity(quantity, 'memory') / Mi)).to.deep.equal(after);
        expect(heldBack.map((held) => held.reason)).to.deep.equal(reason ? [reason] : []);
      });
    }

    it('need a wider margin to be lowered than to be left alone', () => {
      const pairAfter = (memory) => {
        const given = { requests: { memory }, limits: { memory }, usage: { memory: 100 * Mi } };
        return sized(given, { strategy: 'adaptive' }).recommended.limits.memory;
      };
      expect([1024 * Mi, 200 * Mi, 128 * Mi].map(pairAfter)).to.deep.equal(['240Mi', '200Mi', '192Mi']);
    });

    it('stay to the byte', () => {
      expect(sized({ requests: { memory: Mi }, limits: { memory: 1e9 + 1 } }).recommended.limits.memory).to.equal(
        '1000000001',
      );
    });
  });
});
