import { expect } from 'chai';
import { advise, Gi, Mi, OOM_KILLED, pods, repeat, sized, THROTTLED } from './builders.ts';

/** 101 samples from 0 to 1000, so the q-quantile is 1000 q. */
const RAMP = Array.from({ length: 101 }, (_, index) => index * 10);

describe('requests', () => {
  describe('by profile', () => {
    for (const [profile, cpu, memory, window] of [
      ['dev', '990m', '1100Mi', '168h0m0s'], // 900 x 1.1; 1000 x 1.1
      ['production', '1095m', '1152Mi', '336h0m0s'], // 950 x 1.15 = 1092.5; 1000 x 1.15 = 1150
      ['high-availability', '1290m', '1252Mi', '672h0m0s'], // 990 x 1.3 = 1287; 1000 x 1.25 = 1250
    ]) {
      it(`${profile} asks for ${cpu} and ${memory}`, () => {
        const usage = { cpu: RAMP, memory: RAMP.map((value) => value * Mi) };
        const { recommended, explanation } = sized({ requests: {}, usage }, { settings: { profile } });
        expect(recommended.requests).to.deep.equal({ cpu, memory });
        expect(explanation).to.include({ profile, window });
      });
    }

    for (const [profile, memory] of [
      ['dev', '440Mi'],
      ['production', '1152Mi'],
    ]) {
      it(`${profile} asks for ${memory} after a peak of 1000Mi ten days ago`, () => {
        const usage = { memory: [1000 * Mi, ...repeat(400 * Mi, 10 * 288)] };
        expect(sized({ usage }, { settings: { profile } }).recommended.requests.memory).to.equal(memory);
      });
    }
  });

  describe('of CPU', () => {
    for (const [title, cpu, expected] of [
      ['add the headroom', 200, '230m'],
      ['round up, not to the nearest step', 201, '235m'], // 231.15
      ['are at least 10m', 1, '10m'],
      ['are 10m for a container that does nothing', 0, '10m'],
      ['print whole cores bare', 1739, '2'], // 1999.85
      // Rank 0.95 x 19 = 18.05, so 100 + 0.05 x 2000 = 200.
      ['interpolate the percentile', [...repeat(100, 19), 2100], '230m'],
      ['ignore a rare spike', [9000, ...repeat(200, 99)], '230m'],
      ['follow the busiest pod', pods(100, 400, 200), '460m'],
      ['do not read a gap as zero', [...repeat(200, 12), ...repeat(null, 1000)], '230m'],
    ]) {
      it(title, () => expect(sized({ usage: { cpu } }).recommended.requests.cpu).to.equal(expected));
    }

    it('do not take an extra step on float noise', () => {
      // 100 x 1.1 is 110.00000000000001 in floating point.
      const { recommended } = sized({ usage: { cpu: 100 } }, { settings: { profile: 'dev' } });
      expect(recommended.requests.cpu).to.equal('110m');
    });
  });

  describe('of memory', () => {
    for (const [title, memory, expected] of [
      ['add the buffer', 400 * Mi, '460Mi'],
      ['round up to 4Mi', 401 * Mi, '464Mi'], // 461.15
      ['are at least 32Mi', Mi, '32Mi'],
      ['print whole Gi', 890 * Mi, '1Gi'], // 1023.5
      ['cover a single peak', [800 * Mi, ...repeat(100 * Mi, 4000)], '920Mi'],
      ['follow the fullest pod', pods(200 * Mi, 600 * Mi), '692Mi'], // 690
    ]) {
      it(title, () => expect(sized({ usage: { memory } }).recommended.requests.memory).to.equal(expected));
    }

    it('do not take an extra step on float noise', () => {
      const { recommended } = sized({ usage: { memory: 400 * Mi } }, { settings: { profile: 'dev' } });
      expect(recommended.requests.memory).to.equal('440Mi');
    });
  });

  describe('of a starved container', () => {
    for (const [title, given, expected] of [
      ['grow CPU by a fifth when throttled', { usage: THROTTLED }, { cpu: '1200m', memory: '460Mi' }],
      [
        'grow CPU from the request, not the limit',
        { limits: { cpu: 4000 }, usage: THROTTLED },
        { cpu: '1200m', memory: '460Mi' },
      ],
      ['follow usage where that is higher', { usage: { ...THROTTLED, cpu: 2000 } }, { cpu: '2300m', memory: '460Mi' }],
      ['follow usage without a current request', { requests: {}, usage: THROTTLED }, { cpu: '230m', memory: '460Mi' }],
      ['keep memory after a kill by the node', { usage: OOM_KILLED }, { cpu: '230m', memory: '1Gi' }],
      // 512 x 1.2 = 614.4
      [
        'grow memory from the limit that was hit',
        { requests: { memory: 256 * Mi }, limits: { memory: 512 * Mi }, usage: { ...OOM_KILLED, memory: 500 * Mi } },
        { cpu: '230m', memory: '616Mi' },
      ],
    ]) {
      it(title, () => expect(sized(given).recommended.requests).to.deep.equal(expected));
    }

    it('grow a CronJob that is killed before a sample shows its peak', () => {
      const { recommended, explanation } = sized(
        {
          requests: {},
          limits: { memory: 100 * Mi },
          usage: { cpu: undefined, memory: [30 * Mi, ...repeat(null, 11), 30 * Mi, null, null], oomKills: [1, 1] },
        },
        { kind: 'CronJob' },
      );
      expect(recommended).to.deep.equal({ requests: { memory: '120Mi' }, limits: { memory: '120Mi' } });
      expect(explanation.memory.notes).to.include('raised: oom-killed');
    });
  });

  describe('without data', () => {
    it('are not recommended for a workload with no usage at all', () => {
      expect(advise({ containers: [{ usage: { cpu: undefined, memory: undefined } }] })).to.equal(undefined);
    });

    it('are not recommended when no sample is a measurement', () => {
      const junk = [NaN, Infinity, -Infinity, -1];
      expect(advise({ containers: [{ usage: { cpu: junk, memory: junk } }] })).to.equal(undefined);
    });

    it('come from the samples that are measurements', () => {
      const usage = { memory: [Infinity, ...repeat(400 * Mi, 12), NaN] };
      expect(sized({ usage }).recommended.requests.memory).to.equal('460Mi');
    });

    it('stay as they are for that resource alone, unrounded', () => {
      const { recommended, explanation } = sized({ requests: { cpu: 333, memory: Gi }, usage: { cpu: undefined } });
      expect(recommended.requests).to.deep.equal({ cpu: '333m', memory: '460Mi' });
      expect(explanation.cpu.notes).to.deep.equal(['kept current: no data']);
    });

    it('stay unset', () => {
      expect(sized({ requests: {}, usage: { memory: undefined } }).recommended.requests).to.deep.equal({ cpu: '230m' });
    });
  });

  describe('with little data', () => {
    const seen = (steps) => ({ cpu: repeat(200, steps), memory: repeat(400 * Mi, steps) });

    it('do not fall on 11 samples', () => {
      const { recommended, explanation } = sized({ usage: seen(11) });
      expect(recommended.requests).to.deep.equal({ cpu: '1', memory: '1Gi' });
      expect(explanation.cpu.notes).to.deep.equal(['kept current: too little data']);
    });

    it('fall on 12 samples', () => {
      expect(sized({ usage: seen(12) }).recommended.requests).to.deep.equal({ cpu: '230m', memory: '460Mi' });
    });

    it('rise on one sample', () => {
      const { recommended, explanation } = sized({ requests: { cpu: 100, memory: 100 * Mi }, usage: seen(1) });
      expect(recommended.requests).to.deep.equal({ cpu: '230m', memory: '460Mi' });
      expect(explanation.memory.notes).to.deep.equal(['too little data']);
    });
  });
});
