import { expect } from 'chai';
import { describeSteps } from '../../../modules/rightsizing/domain/explaining/calculation.ts';
import { withReported } from '../../../modules/rightsizing/domain/sizing/sizing-inputs.ts';
import { Gi, repeat, sized } from './builders.ts';

const STEPS = 4033;

/** A Guaranteed container, whose request follows its peak. Each start is the millicores of its first steps. */
function starting(runs, declared) {
  const cpu = repeat(200, STEPS);
  const starts = runs.map((steps, count) => {
    const index = 100 * (count + 1);
    cpu.splice(index, steps.length, ...steps);
    return { index, cpu: steps.map((value) => value / 1000) };
  });
  const size = { cpu: 700, memory: Gi };
  return sized({ requests: size, limits: size, usage: { cpu }, ...declared }, { starts });
}

const burst = (peak) => [peak, 300, 200, 200, 200, 200];

describe('CPU at start-up', () => {
  it('is recognized and explained', () => {
    const container = starting([burst(600), burst(900), burst(800)]);
    expect(container.startup).to.deep.equal({ starts: 3, peak: '800m', settled: '200m' });
    expect(describeSteps(container, 'cpu').at(-1)).to.include('When it starts it uses 800m');
  });

  it('is not seen in one start, in starts under load, or in runs that never settle', () => {
    for (const runs of [[burst(900)], repeat(repeat(900, 6), 3), repeat([900, 900, 900, 10], 3)])
      expect(starting(runs)).not.to.have.property('startup');
  });

  it('counts without a boost, and gives the same advice whatever a boost lets it use', () => {
    const advice = (peak, isBoosted) => starting(repeat(burst(peak), 3), { isBoosted }).recommended;
    expect(advice(2100, false)).not.to.deep.equal(advice(400, false));
    expect(advice(2100, true)).to.deep.equal(advice(400, true));
    expect(advice(2100, true).limits.cpu).to.equal('230m');
  });

  it('keeps the load that a boosted container has after its start', () => {
    expect(starting([[2000, 900, 900, 900, 900, 900]], { isBoosted: true }).demand.cpu.peak).to.equal('900m');
  });

  it("takes the agent's word for the CPU of a boosted container", () => {
    const app = { name: 'app', requests: { cpu: 600, memory: Gi }, limits: { cpu: 1200 } };
    const unboosted = [{ name: 'app', requests: { cpu: '200m' }, limits: { cpu: '400m' } }];
    expect(withReported({ containers: [app] }, { jvms: [], unboosted }).containers).to.deep.equal([
      { name: 'app', isBoosted: true, requests: { cpu: 200, memory: Gi }, limits: { cpu: 400 } },
    ]);
  });
});
