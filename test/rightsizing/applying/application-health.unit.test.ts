import { expect } from 'chai';
import { sizeAt } from '../../../platform/domain/kubernetes/sizes.ts';
import { DAY, HOUR } from '../../../platform/domain/time.ts';
import { Mi } from '../../support/exporters.ts';
import { SLOTS, World } from './world.ts';

const NO_DATA = { current: false };
const FAILURE = undefined;
const gives = (value) => ({ lowest: value, highest: value, current: true });
const withCpu = (request) => SLOTS.map(({ resource }) => ({ request: resource === 'cpu' ? request : 100 * Mi }));

function worldOf({ advised = 600, replicas = 2, bounds = { max: '0.01' }, strategy = 'in-place' } = {}) {
  const guardrails = { cooldown: '0s', rollback: { health: { query: 'errors', ...bounds } } };
  const policy = { cpu: { mode: 'auto-patch' }, apply: { strategy }, guardrails };
  const world = new World({ template: withCpu(1000), replicas, policy });
  world.recommend(withCpu(advised));
  world.run();
  return Object.assign(world, {
    cpu: () => world.pods.map(({ spec }) => sizeAt(spec, SLOTS[0]).request),
    answer(values, after = 0) {
      world.now += after;
      world.health = { ...world.healthQuestion, at: world.now, values };
      world.run();
    },
  });
}

function changed(options) {
  const world = worldOf(options);
  world.answer(gives(0.005));
  world.answer(gives(0.005), 61);
  expect(world.state.phase).to.equal('Applied');
  return world;
}

describe("The application's own health", () => {
  it('lets a change start after a first answer, and ends the watch on a healthy one from its end', () => {
    expect(worldOf().cpu()).to.deep.equal([1000, 1000]);
    const world = changed();
    world.run(HOUR);
    expect(world.state.watch).to.be.an('object');
    world.answer(gives(0.01));
    expect([world.state.watch, world.healthQuestion, world.cpu()]).to.deep.equal([undefined, undefined, [600, 600]]);
  });

  for (const strategy of ['in-place', 'rollout']) {
    it(`rolls back on a breach, and does not try that again (${strategy})`, () => {
      const world = changed({ strategy });
      world.answer({ lowest: 0, highest: 0.25, current: false }, 60);
      expect(world.state).to.include({ phase: 'RolledBack', reason: 'HealthQuery' });
      expect(world.state.message).to.include('gave 0.25, above the maximum of 0.01');
      world.answer(gives(0), DAY);
      expect(world.cpu()).to.deep.equal([1000, 1000]);
    });
  }

  it('stops at the canary, also for a value under the minimum', () => {
    const world = worldOf({ bounds: { min: '0.99' } });
    world.answer(gives(1));
    world.answer(NO_DATA, HOUR);
    expect(world.cpu()).to.deep.equal([600, 1000]);
    world.answer(gives(0.5), 30);
    expect([world.state.reason, world.cpu()]).to.deep.equal(['HealthQuery', [1000, 1000]]);
  });

  for (const [what, values] of Object.entries({
    'no data': NO_DATA,
    'data that has ceased': { ...gives(0), current: false },
    'a failure': FAILURE,
  })) {
    it(`takes ${what} for neither a pass nor a breach`, () => {
      const before = worldOf();
      before.answer(values);
      expect([before.state.reason, before.cpu()]).to.deep.equal(['HealthUnknown', [1000, 1000]]);

      const world = changed();
      world.recommend(withCpu(400));
      world.answer(values, DAY);
      expect([world.state.reason, world.cpu()]).to.deep.equal(['HealthUnknown', [600, 600]]);
      world.answer(gives(1), 60);
      expect(world.state.reason).to.equal('HealthQuery');
    });
  }

  it('lowers nothing while the application is unwell, and lets an increase stand', () => {
    const lowering = worldOf();
    lowering.answer(gives(1));
    expect([lowering.state.reason, lowering.cpu()]).to.deep.equal(['Unhealthy', [1000, 1000]]);

    const raising = worldOf({ advised: 2000 });
    raising.answer(gives(1));
    raising.answer(gives(1), 61);
    raising.answer(gives(1), HOUR);
    expect([raising.state.watch, raising.cpu()]).to.deep.equal([undefined, [2000, 2000]]);
  });

  it('expects no data of a workload without pods, and watches its first ones', () => {
    const world = worldOf({ replicas: 0, strategy: 'rollout' });
    world.answer(NO_DATA);
    expect(world.state.phase).to.equal('Applied');
    world.replicas = 1;
    world.run(DAY);
    world.answer(gives(1));
    expect(world.state.reason).to.equal('HealthQuery');
  });
});
