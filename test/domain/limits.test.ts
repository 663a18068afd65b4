import { expect } from 'chai';
import { Gi, Mi, OOM_KILLED, repeat, sized, THROTTLED } from './builders.ts';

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

    // The request goes from 100Mi to 460Mi, or to 1.2 x the limit after an OOM kill.
    for (const [title, memoryLimitEqualsRequest, limit, usage, expected, limitRule] of [
      ['equal: falls to the request', true, Gi, {}, '460Mi', 'equals request'],
      ['equal: adds a limit', true, undefined, {}, '460Mi', 'equals request'],
      ['equal: grows after an OOM kill', true, 500 * Mi, OOM_KILLED, '600Mi', 'equals request'],
      ['equal: rises on little data', true, 200 * Mi, BRIEF, '460Mi', 'equals request'],
      ['equal: does not fall on little data', true, Gi, BRIEF, '1Gi', 'keep'],
      ['equal: adds none on little data', true, undefined, BRIEF, undefined, 'keep'],
      ['equal: leaves the limit without data', true, Gi, { memory: undefined }, '1Gi', 'keep'],
      ['keep: leaves the limit alone', false, 1e9 + 1, {}, '1000000001', 'keep'],
      ['keep: adds none', false, undefined, {}, undefined, 'keep'],
      ['keep: rises to the request', false, 420 * Mi, {}, '460Mi', 'keep'],
      ['keep: grows by a fifth after an OOM kill', false, Gi, OOM_KILLED, '1232Mi', 'keep'], // 1228.8
    ]) {
      it(title, () => {
        const given = { requests: { memory: 100 * Mi }, limits: { memory: limit }, usage };
        const result = sized(given, { settings: { memoryLimitEqualsRequest } });
        expect(result.recommended.limits.memory).to.equal(expected);
        expect(result.explanation.memory.limitRule).to.equal(limitRule);
      });
    }
  });
});
