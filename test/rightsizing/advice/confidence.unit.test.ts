import { expect } from 'chai';
import { gridsFor } from '../../../modules/rightsizing/domain/sizing/profiles.ts';
import { endOf } from '../../../platform/domain/series.ts';
import { Mi, NOW, pods, recommendation, repeat, sized } from './builders.ts';

const withUsage = (usage, workload) => recommendation({ ...workload, containers: [{ usage }] });
const alternating = (a, b, steps) => Array.from({ length: steps }, (_, index) => (index % 2 ? b : a));

describe('the window', () => {
  for (const [profile, length] of [
    ['dev', 2017],
    ['production', 4033],
    ['high-availability', 8065],
  ]) {
    it(`of ${profile} has ${length} steps, both ends included, and a week of throttling`, () => {
      const { cpu, memory, throttling } = gridsFor(profile, NOW);
      expect(cpu).to.deep.equal({ start: NOW - (length - 1) * 300, step: 300, length });
      expect(memory).to.deep.equal(cpu);
      expect(throttling).to.deep.equal({ start: NOW - 7 * 86_400, step: 300, length: 2017 });
    });
  }

  it('ends on the last whole step, while events count up to now', () => {
    const { cpu, oomKills, restarts } = gridsFor('production', NOW + 299);
    expect(endOf(cpu)).to.equal(NOW);
    expect(endOf(oomKills)).to.be.at.least(NOW + 299);
    expect(endOf(restarts)).to.equal(endOf(oomKills));
  });
});

describe('confidence', () => {
  // 0.6 x samples / 4032 + 0.2 x samples / 2016 + 0.2 / (1 + cv), each share at most 1.
  for (const [title, usage, container, workload] of [
    ['is full for a steady, complete window', {}, 1, 1],
    ['counts half a window', { cpu: repeat(200, 2016) }, 0.7, 0.7],
    ['counts a day', { cpu: repeat(200, 288) }, 0.2714, 0.27], // 0.04286 + 0.02857 + 0.2
    ['falls with variation', { cpu: alternating(100, 300, 4032) }, 0.9333, 0.93], // cv = 100 / 200
    ['uses the deviation of the population', { cpu: [100, 300] }, 0.1338, 0.13], // 0.0003 + 0.0002 + 0.2 / 1.5
    ['takes no usage at all as steady', { cpu: 0 }, 1, 1],
    ['falls back on memory', { cpu: undefined, memory: repeat(Mi, 1008) }, 0.45, 0.45], // 0.15 + 0.1 + 0.2
  ]) {
    it(title, () => {
      const { confidence, containers } = withUsage(usage);
      expect(containers[0].explanation.confidenceFactors.confidence).to.equal(container);
      expect(confidence).to.equal(workload);
    });
  }

  it('counts the time without a pod, and not the time in which a pod ran unmeasured', () => {
    const halfOfEachDay = Array.from({ length: 4032 }, (_, step) => (step % 288 < 144 ? null : 1));
    const usage = { cpu: halfOfEachDay, memory: halfOfEachDay };
    expect(withUsage(usage, { usage: { lifetime: halfOfEachDay } }).confidence).to.equal(0.98);
    expect(withUsage(usage, { usage: { lifetime: 1 } }).confidence).to.equal(0.7);
  });

  it('does not count the days on which nothing ran', () => {
    const twoRuns = [...repeat(200, 12), ...repeat(null, 7 * 288), ...repeat(200, 12)];
    expect(withUsage({ cpu: twoRuns }).confidence).to.equal(0.34);
  });

  it('shows its factors', () => {
    expect(sized({ usage: { cpu: alternating(100, 300, 1008) } }).explanation.confidenceFactors).to.deep.equal({
      coverage: { score: 0.25, weight: 0.6 },
      samples: { score: 0.5, weight: 0.2 },
      variance: { score: 0.6667, weight: 0.2 },
      confidence: 0.3833,
    });
  });

  it("is measured against the profile's window", () => {
    const of = (profile) => withUsage({ cpu: repeat(200, 2016) }, { settings: { profile } }).confidence;
    expect([of('dev'), of('high-availability')]).to.deep.equal([1, 0.55]);
  });

  it('is that of the weakest container', () => {
    const beside = (usage) => recommendation({ containers: [{}, { name: 'new', usage }] }).confidence;
    expect(beside({ cpu: repeat(200, 2016) })).to.equal(0.7);
    expect(beside({ cpu: undefined, memory: undefined })).to.equal(0);
  });
});

describe('data coverage', () => {
  it('is the whole window when every step has data', () => {
    expect(recommendation().dataCoverage).to.deep.equal({
      ratio: 1,
      window: '336h0m0s',
      covered: '336h0m0s',
      firstSample: '2026-03-01T00:00:00Z',
      lastSample: '2026-03-15T00:00:00Z',
      samples: 4033,
    });
  });

  it('spans from the first sample to the last, gaps included', () => {
    const cpu = [...repeat(200, 10), ...repeat(null, 5), ...repeat(200, 10), ...repeat(null, 12)];
    expect(withUsage({ cpu }).dataCoverage).to.deep.equal({
      ratio: 0.005, // 20 / 4032
      window: '336h0m0s',
      covered: '2h0m0s',
      firstSample: '2026-03-14T21:00:00Z',
      lastSample: '2026-03-14T23:00:00Z',
      samples: 20,
    });
  });

  it('is that of the best-covered container', () => {
    const containers = [
      { name: 'a', usage: { cpu: repeat(200, 100) } },
      { name: 'b', usage: { cpu: repeat(200, 1008) } },
    ];
    expect(recommendation({ containers }).dataCoverage).to.include({ samples: 1008, ratio: 0.25 });
  });
});

describe('average replicas', () => {
  for (const [title, series, expected] of [
    ['count every pod', pods(1, 1, 1), 3],
    ['start at the first sample', pods(repeat(1, 20), repeat(1, 20)), 2],
    ['weigh a pod by its life', pods(repeat(1, 30), repeat(1, 10)), 1.333],
    ['count a gap as none running', [1, null, null, 1], 0.5],
    ['run to the end of the window', [1, 1, null], 0.667],
  ]) {
    it(title, () => expect(withUsage({ cpu: series, memory: series }).averageReplicas).to.equal(expected));
  }

  it('count a pod once, however many containers it has', () => {
    const usage = { cpu: pods(1, 1), memory: pods(1, 1) };
    expect(recommendation({ containers: [{ usage }, { name: 'logs', usage }] }).averageReplicas).to.equal(2);
  });

  it('come from CPU when memory has no data', () => {
    expect(withUsage({ cpu: pods(1, 1), memory: undefined }).averageReplicas).to.equal(2);
  });
});
