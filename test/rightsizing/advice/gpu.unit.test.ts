import { expect } from 'chai';
import { Gi, pods, recommendation, repeat } from './builders.ts';

/** One GPU with 40Gi at 2 USD an hour, unless told otherwise. */
function assess(gpuUtilization, gpuMemoryUsed, allocation) {
  const gpu = { pods: [{ gpus: 1, gpuHourUSD: 2 }], memoryTotalBytes: 40 * Gi, ...allocation };
  return recommendation({ gpu, usage: { gpuUtilization, gpuMemoryUsed } }).gpu;
}
const kinds = ({ suggestions }) => suggestions.map(({ kind }) => kind);

describe('GPUs', () => {
  for (const [title, utilization, memory, status, expected] of [
    ['no series', undefined, undefined, 'no-data', []],
    ['4.9 % busy', 4.9, Gi, 'idle', ['scale-to-zero']],
    ['5 % busy', 5, 35 * Gi, 'under-used', ['time-slicing']],
    ['39.9 % busy', 39.9, 35 * Gi, 'under-used', ['time-slicing']],
    ['40 % busy', 40, 35 * Gi, 'ok', []],
    ['30 % of the memory in use', 90, 12 * Gi, 'ok', []],
    ['under 30 % of the memory in use', 90, 11.9 * Gi, 'under-used', ['smaller-gpu']],
    ['little of either in use', 10, Gi, 'under-used', ['time-slicing', 'smaller-gpu']],
    ['no memory series', 90, undefined, 'ok', []],
    ['work in a tenth of the steps', [...repeat(0, 90), ...repeat(100, 10)], 35 * Gi, 'ok', []],
    ['work in one step of a hundred', [...repeat(0, 99), 100], 35 * Gi, 'idle', ['scale-to-zero']],
  ]) {
    it(`are ${status} with ${title}`, () => {
      const gpu = assess(utilization, memory);
      expect(gpu.status).to.equal(status);
      expect(kinds(gpu)).to.deep.equal(expected);
    });
  }

  it('average utilisation over pods, take memory from the fullest, and price each by its node', () => {
    const allocation = {
      model: 'NVIDIA A100-SXM4-40GB',
      pods: [
        { gpus: 2, gpuHourUSD: 2 },
        { gpus: 1, gpuHourUSD: 1 },
      ],
    };
    expect(assess(pods(40, 80), pods(10 * Gi, 30 * Gi), allocation)).to.deep.equal({
      status: 'ok',
      gpusPerPod: 2,
      gpus: 3,
      pods: 2,
      model: 'NVIDIA A100-SXM4-40GB',
      window: '336h0m0s',
      samples: 4033,
      utilizationP95: 60,
      utilizationAvg: 60,
      memoryUsedP95Bytes: 30 * Gi,
      memoryTotalBytes: 40 * Gi,
      memoryUtilizationP95: 75,
      priced: true,
      monthlyCostUSD: 3650, // (2 x 2 + 1) x 730
      perPodMonthlyCostUSD: 1825,
      unusedMonthlyCostUSD: 1460, // 40 %
      suggestions: [],
    });
  });

  it('save their whole cost when scaled to zero', () => {
    expect(assess(0, 0).suggestions[0].monthlySavingsUSD).to.equal(1460);
  });

  it('cost nothing and promise nothing without a price', () => {
    const gpu = assess(0, 0, { pods: [{ gpus: 1 }] });
    expect(gpu).to.include({ priced: false, monthlyCostUSD: 0, perPodMonthlyCostUSD: 0, unusedMonthlyCostUSD: 0 });
    expect(gpu.suggestions[0]).not.to.have.property('monthlySavingsUSD');
  });

  it('are not called unused without data', () => {
    expect(assess()).to.include({ samples: 0, monthlyCostUSD: 1460, unusedMonthlyCostUSD: 0 });
  });

  it('change neither requests nor savings', () => {
    const { gpu, ...rest } = recommendation({
      gpu: { pods: [{ gpus: 1, gpuHourUSD: 2 }] },
      usage: { gpuUtilization: 0 },
    });
    expect(gpu.status).to.equal('idle');
    expect(rest).to.deep.equal(recommendation());
  });

  it('are left out when no pod holds one', () => expect(assess(50, Gi, { pods: [] })).to.equal(undefined));

  for (const [model, splits] of [
    ...['A100-SXM4-40GB', 'A30', 'H100 80GB HBM3', 'H200', 'H800', 'B200'].map((name) => [name, true]),
    ...['A10G', 'L4', 'RTX A3000'].map((name) => [name, false]),
  ]) {
    it(`${splits ? 'get' : 'get no'} MIG advice on the ${model}`, () => {
      const gpu = assess(20, 35 * Gi, { model: `NVIDIA ${model}` });
      expect(kinds(gpu)).to.deep.equal(splits ? ['time-slicing', 'mig'] : ['time-slicing']);
    });
  }

  // A model holds 0.93 x size / 1.25 of use: 11.9Gi at 16, 17.86 at 24, 29.76 at 40, 35.71 at 48, 59.52 at 80.
  for (const [model, total, used, expected] of [
    ['H100', 80, 11.9, 'T4'],
    ['H100', 80, 12, 'L4'],
    ['H100', 80, 18, 'A100 40GB'],
    ['A100-SXM4-80GB', 80, 18, 'A100 40GB'],
    ['H100', 80, 30, 'L40S'],
    ['H100', 80, 36, undefined], // 74.4 is more than 0.9 x 80
    ['H200', 141, 36, 'A100 80GB'],
    ['H200', 141, 60, undefined],
    ['A10G', 22.5, 12, undefined],
    ['T4', 15, 1, undefined],
  ]) {
    it(`on the ${model} with ${used}Gi in use could move to ${expected ?? 'nothing smaller'}`, () => {
      const { suggestions } = assess(20, used * Gi, { model, memoryTotalBytes: total * Gi });
      expect(suggestions.find(({ kind }) => kind === 'smaller-gpu')?.targetModel).to.equal(expected);
    });
  }
});
