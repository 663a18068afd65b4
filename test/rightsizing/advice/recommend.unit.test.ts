import { expect } from 'chai';
import { withoutExplanations } from '../../../modules/rightsizing/domain/sizing/recommend.ts';
import { advise, asJson, Gi, ID, Mi, OOM_KILLED, pods, recommendation, repeat, sized, THROTTLED } from './builders.ts';

const names = (containers) => recommendation({ containers }).containers.map(({ name }) => name);

describe('a recommendation', () => {
  it('says what it is for and how it was made', () => {
    const settings = { profile: 'dev', cpuLimits: 'ratio', cpuLimitRatio: '2', memoryLimitEqualsRequest: false };
    const result = recommendation({ settings });
    expect(result).to.deep.include({
      id: ID,
      workload: { namespace: 'shop', kind: 'Deployment', name: 'api' },
      generatedAt: '2026-03-15T00:00:00Z',
      strategyName: 'percentile',
      settings,
      pricing: { source: 'default', cpuCoreHourUSD: 0.02675, memoryGiBHourUSD: 0.0066875 },
    });
    expect(result).not.to.have.any.keys('hpa', 'gpu');
  });

  it('shows the current values, with a missing request taken from the limit', () => {
    expect(sized({ requests: { cpu: 1500 }, limits: { memory: 1536 * Mi } }).current).to.deep.equal({
      requests: { cpu: '1500m', memory: '1536Mi' },
      limits: { memory: '1536Mi' },
    });
  });
});

describe('containers', () => {
  it('sort by name, init containers last', () => {
    const given = [{ name: 'b', init: true }, { name: 'z' }, { name: 'a', init: true }, { name: 'c' }];
    expect(names(given)).to.deep.equal(['c', 'z', 'a', 'b']);
  });

  for (const [samples, expected] of [
    [50, ['app', 'brief', 'setup']],
    [49, ['app', 'brief']],
    [0, ['app', 'brief']],
  ]) {
    it(`are ${expected} when init container setup has ${samples} CPU samples and app has 100`, () => {
      const given = [
        { usage: { cpu: repeat(200, 100) } },
        { name: 'brief', usage: { cpu: repeat(200, 2) } },
        { name: 'setup', init: true, usage: { cpu: repeat(200, samples) } },
      ];
      expect(names(given)).to.deep.equal(expected);
    });
  }

  it('that are init containers and keep running are sized as sidecars', () => {
    const [app, logs] = recommendation({ containers: [{}, { name: 'logs', init: true }] }).containers;
    expect(logs).to.deep.include({ init: true, riskFlags: ['sidecar'], recommended: app.recommended });
    expect(app).not.to.have.property('init');
  });

  it('that only initialise are not sized, however long they take', () => {
    const setup = { name: 'setup', init: true, sidecar: false, requests: { cpu: 100 } };
    const { containers, facts, confidence } = recommendation({ containers: [{}, setup] });
    expect(containers).to.deep.equal(recommendation().containers);
    expect(facts.initContainers).to.deep.equal([{ name: 'setup', requests: { cpu: '100m' }, limits: {} }]);
    expect(confidence).to.equal(1);
  });
});

describe('savings', () => {
  for (const [title, given, expected] of [
    // 0.77 cores x 0.02675 x 730 = 15.036; 564 / 1024 GiB x 0.0066875 x 730 = 2.689
    ['price the fall in requests', {}, { cpu: 15.04, memory: 2.69, total: 17.73 }],
    [
      'count every replica before rounding',
      { usage: { cpu: pods(200, 200, 200), memory: pods(400 * Mi, Mi, Mi) } },
      { cpu: 45.11, memory: 8.07, total: 53.18 },
    ],
    // 0.23 x 19.5275 = 4.491; 460 / 1024 x 4.881875 = 2.193
    ['are negative where there was no request', { requests: {} }, { cpu: -4.49, memory: -2.19, total: -6.68 }],
    ['are zero for a resource without data', { usage: { cpu: undefined } }, { cpu: 0, memory: 2.69, total: 2.69 }],
    [
      'ignore limits',
      { requests: { cpu: 230, memory: 460 * Mi }, limits: { memory: 8 * Gi } },
      { cpu: 0, memory: 0, total: 0 },
    ],
  ]) {
    it(title, () => {
      const { containers, monthlySavingsUSD } = recommendation({ containers: [given] });
      expect(containers[0].monthlySavingsUSD).to.deep.equal(expected);
      expect(monthlySavingsUSD).to.deep.equal(expected);
    });
  }

  it("add up the containers' rounded figures", () => {
    // 3 x 15.04, where 3 x 15.036 would give 45.11.
    const { monthlySavingsUSD } = recommendation({ containers: [{ name: 'a' }, { name: 'b' }, { name: 'c' }] });
    expect(monthlySavingsUSD).to.deep.equal({ cpu: 45.12, memory: 8.07, total: 53.19 });
  });

  it('use the given rates', () => {
    const rates = { source: 'metrics', cpuCoreHourUSD: 0.1, memoryGiBHourUSD: 0.01 };
    // 0.77 x 73; 564 / 1024 x 7.3 = 4.021
    expect(recommendation({ rates })).to.deep.include({
      pricing: rates,
      monthlySavingsUSD: { cpu: 56.21, memory: 4.02, total: 60.23 },
    });
  });
});

describe('totals', () => {
  it('count every container and replica, in cores and bytes', () => {
    const usage = { cpu: pods(100, 400), memory: pods(200 * Mi, 400 * Mi) };
    const { cpu, memory } = advise({ containers: [{ usage }, { name: 'logs', init: true, usage }] }).totals;
    expect(cpu).to.include({ requested: 4, recommended: 1.84 });
    expect(cpu.used).to.be.closeTo(1, 1e-9);
    expect(memory).to.deep.equal({ requested: 4 * Gi, recommended: 1840 * Mi, used: 1200 * Mi });
  });

  it('take usage from the last day alone', () => {
    const memory = [...repeat(900 * Mi, 1000), ...repeat(300 * Mi, 144), ...repeat(100 * Mi, 144)];
    expect(advise({ containers: [{ usage: { memory } }] }).totals.memory.used).to.equal(200 * Mi);
  });

  it('count what is unset or unseen as zero', () => {
    const { cpu } = advise({ containers: [{ requests: {}, usage: { cpu: undefined } }] }).totals;
    expect(cpu).to.deep.equal({ requested: 0, recommended: 0, used: 0 });
  });
});

describe('an explanation', () => {
  it('traces each request from the observed usage', () => {
    const ramp = Array.from({ length: 101 }, (_, index) => index * 10);
    const { cpu, memory } = sized({ usage: { cpu: ramp, memory: ramp.map((value) => value * Mi || 1) } }).explanation;
    expect(cpu).to.deep.equal({
      statistic: 'p95',
      observed: { p50: '500m', p95: '950m', p99: '990m', max: '1' },
      base: '950m',
      margin: 0.15,
      roundedTo: '5m',
      limitRule: 'keep',
    });
    expect(memory).to.deep.equal({
      statistic: 'max(p99,peak)',
      observed: { p50: '500Mi', p95: '950Mi', p99: '990Mi', max: '1000Mi' },
      base: '1000Mi',
      margin: 0.15,
      roundedTo: '4Mi',
      limitRule: 'keep',
    });
  });

  for (const [profile, cpu, memory] of [
    ['dev', { statistic: 'p90', margin: 0.1 }, { statistic: 'max(p95,peak)', margin: 0.1 }],
    ['high-availability', { statistic: 'p99', margin: 0.3 }, { statistic: 'max(p99,peak)', margin: 0.25 }],
  ]) {
    it(`names the statistics and margins of ${profile}`, () => {
      const { explanation } = sized({}, { settings: { profile } });
      expect(explanation.cpu).to.include(cpu);
      expect(explanation.memory).to.include(memory);
    });
  }

  for (const [resource, usage, note] of [
    ['cpu', { cpu: 1 }, 'raised: minimum 10m'],
    ['memory', { memory: Mi }, 'raised: minimum 32Mi'],
    ['cpu', THROTTLED, 'raised: throttled'],
    ['memory', { ...OOM_KILLED, memory: 900 * Mi }, 'raised: oom-killed'],
  ]) {
    it(`notes "${note}"`, () => expect(sized({ usage }).explanation[resource].notes).to.deep.equal([note]));
  }

  it('can be left out without changing anything else', () => {
    const full = recommendation();
    const { explanation, ...rest } = full.containers[0];
    expect(asJson(withoutExplanations(full))).to.deep.equal({ ...full, containers: [rest] });
    expect(full.containers[0].explanation).to.equal(explanation);
  });
});
