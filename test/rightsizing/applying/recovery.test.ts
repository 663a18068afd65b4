// Histories that take hours or need a broken cluster, on the model.
import { expect } from 'chai';
import { undo } from '../../../modules/rightsizing/domain/applying/undo.ts';
import { withSizes } from '../../../platform/domain/kubernetes/pod-resources.ts';
import { sizeAt } from '../../../platform/domain/kubernetes/sizes.ts';
import { DAY, HOUR, MINUTE } from '../../../platform/domain/time.ts';
import { Mi } from '../../support/exporters.ts';
import { SLOTS, World } from './world.ts';

const [CPU, MEMORY] = SLOTS;
const RESTARTING = [{ resourceName: 'memory', restartPolicy: 'RestartContainer' }];
const LOGS = [{ request: 10 }, { request: 32 * Mi }];
const sizes = (mebibytes, millicores = 1000) => [
  { request: millicores },
  { request: mebibytes * Mi, limit: mebibytes * Mi },
  ...LOGS,
];

function worldAt(mebibytes, { strategy = 'in-place', replicas = 3, ...more } = {}) {
  const policy = {
    cpu: { mode: 'auto-patch' },
    memory: { mode: 'auto-patch' },
    apply: { strategy },
    hpa: { coordinate: true },
  };
  const world = new World({ template: sizes(mebibytes), replicas, policy, ...more });
  world.settlePods();
  world.now += HOUR;
  return world;
}

function apply(world, ...advice) {
  world.recommend(sizes(...advice));
  world.run(2 * MINUTE);
}

const memoryOf = (world) => world.pods.map(({ spec }) => sizeAt(spec, MEMORY).request / Mi);
const reasonsOf = (world, type) => world.events.filter((event) => event.type === type).map(({ reason }) => reason);
const undoLatest = (world) => (world.state = undo(world.situation(), world.state).pass.state);

describe('Applying: recovery', () => {
  it('rolls back pods that stop being ready after the change, also past the end of the watch', () => {
    const world = worldAt(1000);
    apply(world, 600);
    world.run(25 * MINUTE);
    world.setReady(world.pods[0], false);
    world.run(9 * MINUTE);
    expect(memoryOf(world)).to.deep.equal([600, 600, 600]);
    world.run(2 * MINUTE);
    expect([memoryOf(world), reasonsOf(world, 'rolled_back')]).to.deep.equal([[1000, 1000, 1000], ['PodsUnready']]);
  });

  it('does not undo an older change when the latest was rolled back already', () => {
    const world = worldAt(1000);
    apply(world, 2000);
    world.run(30 * DAY);
    apply(world, 1500);
    world.oomKill();
    world.run();
    undoLatest(world);
    world.run();
    expect([memoryOf(world), world.state.undoneAt !== undefined]).to.deep.equal([[2000, 2000, 2000], true]);
  });

  for (const strategy of ['in-place', 'rollout']) {
    it(`restores memory over all its capped steps, a month later (${strategy})`, () => {
      const world = worldAt(4096, { strategy });
      apply(world, 512);
      for (let day = 0; day < 30; day++) world.run(DAY);
      expect([memoryOf(world), world.state.changes.length]).to.deep.equal([[512, 512, 512], 3]);
      world.oomKill();
      world.run();
      expect([memoryOf(world), reasonsOf(world, 'rolled_back')]).to.deep.equal([[4096, 4096, 4096], ['OOMKills']]);
    });
  }

  it('remembers the way back for memory beyond the changes that it keeps', () => {
    const world = worldAt(1000);
    for (let round = 1; round <= 40; round++) apply(world, 600, Math.round(1000 * 1.1 ** round));
    expect(world.state.changes).to.have.length(30);
    world.oomKill();
    world.run();
    expect(memoryOf(world)).to.deep.equal([1000, 1000, 1000]);
  });

  it('answers for values that stay after a release, unless the mode is off', () => {
    const afterKill = (mode) => {
      const world = worldAt(1000, { strategy: 'rollout' });
      apply(world, 600);
      world.run(HOUR);
      world.policy = { ...world.policy, memory: { mode } };
      world.run(DAY);
      world.oomKill();
      world.run();
      return memoryOf(world)[0];
    };
    expect([afterKill('audit'), afterKill('off')]).to.deep.equal([1000, 600]);
  });

  it('does not blame a change for a kill from before it', () => {
    const world = worldAt(1000);
    world.oomKill();
    apply(world, 600);
    world.run(DAY);
    expect(memoryOf(world)).to.deep.equal([600, 600, 600]);
  });

  it('rolls out more memory for a container that is down after a kill', () => {
    const world = worldAt(1000);
    world.oomKill();
    world.pods[0].status.containerStatuses[0].state = {};
    world.setReady(world.pods[0], false);
    apply(world, 1200);
    expect([memoryOf(world), world.state.changes[0].method]).to.deep.equal([[1200, 1200, 1200], 'rollout']);
  });

  it('lowers a memory limit in place only for a runtime that would notice', () => {
    const memoryWith = (container) => {
      const world = worldAt(1000);
      Object.assign(world.template.containers[0], container);
      apply(world, 600);
      return memoryOf(world)[0];
    };
    const readAtStart = [
      { image: 'node:22' },
      { image: 'example.test/dotnet/aspnet:9' },
      { command: ['sh', '-c', 'exec /usr/bin/node server.js'] },
    ];
    expect(readAtStart.map(memoryWith)).to.deep.equal([1000, 1000, 1000]);
    expect(memoryWith({ image: 'example.test/node-exporter:1' })).to.equal(600);
  });

  it('raises during the cooldown, while the decrease beside it waits', () => {
    const world = worldAt(1000);
    apply(world, 600);
    apply(world, 900, 500);
    const cpuOf = () => sizeAt(world.pods[0].spec, CPU).request;
    expect([memoryOf(world), cpuOf(), world.state.reason]).to.deep.equal([[900, 900, 900], 1000, 'Cooldown']);
    world.run(DAY);
    expect(cpuOf()).to.equal(500);
  });

  it('tries a change that a quota stalled again once the quota has grown', () => {
    const world = worldAt(1000, { strategy: 'rollout' });
    const quota = (hard, used) => [
      { metadata: { name: 'team' }, spec: { hard: { cpu: hard } }, status: { used: { cpu: used } } },
    ];
    world.quotas = quota('10', '3');
    world.recommend(sizes(1000, 2000));
    world.pass(() => undefined);
    // Someone else's pods take the room, so the controller can make none with the new values.
    world.quotas = quota('10', '10');
    world.spec = { paused: true };
    world.run(11 * MINUTE);
    world.spec = {};
    world.run();
    expect([reasonsOf(world, 'rolled_back'), sizeAt(world.template, CPU).request]).to.deep.equal([
      ['RolloutStalled'],
      1000,
    ]);
    world.quotas = quota('20', '10');
    world.run(MINUTE);
    expect([world.state.phase, sizeAt(world.template, CPU).request]).to.deep.equal(['Applied', 2000]);
  });

  it('waits for a new run where a recommendation has only values, and those left the resource out', () => {
    const world = worldAt(1000);
    world.recommend(sizes(1000));
    world.recommendation.settings = { excluded: ['memory'] };
    world.run(HOUR);
    expect(world.state.reason).to.equal('RecommendationStale');
    world.recommend(sizes(1000), { demand: sizes(600) });
    world.recommendation.settings = { excluded: ['memory'] };
    world.run(HOUR);
    expect(memoryOf(world)).to.deep.equal([600, 600, 600]);
  });

  it("lets a person's values stand while demand is the same, whatever is recommended for them", () => {
    const world = worldAt(1000);
    world.recommend(sizes(600), { demand: sizes(600) });
    world.run(HOUR);
    world.setTemplate(sizes(2000));
    world.run(2 * DAY);
    world.recommend(sizes(2000), { demand: sizes(600) });
    world.run(HOUR);
    expect([memoryOf(world), world.state.reason]).to.deep.equal([[2000, 2000, 2000], 'ChangedByOthers']);
  });

  it('goes no further under an approval than what its giver saw', () => {
    const world = worldAt(1000, { policy: {} });
    world.recommend(sizes(800), { demand: sizes(600, 500) });
    world.approve();
    world.run(2 * MINUTE);
    expect([memoryOf(world), sizeAt(world.pods[0].spec, CPU).request]).to.deep.equal([[800, 800, 800], 1000]);
  });

  it('restores pods one by one past a pod that stays unready', () => {
    const world = worldAt(1000, { resizePolicy: RESTARTING });
    apply(world, 600);
    world.setReady(world.pods[2], false);
    world.run(MINUTE);
    world.oomKill();
    world.run(MINUTE);
    expect(memoryOf(world)).to.deep.equal([600, 600, 1000]);
    world.run(5 * MINUTE);
    expect(memoryOf(world)).to.deep.equal([1000, 1000, 1000]);
  });

  it('replaces a pod that is down when its memory is restored, or that turns out to have been', () => {
    const world = worldAt(1000);
    apply(world, 600);
    const [down, dying, well] = world.pods;
    world.oomKill();
    down.status.containerStatuses[0].state = {};
    world.setReady(down, false);
    for (let passes = 0; passes < 2; passes++) world.pass(() => undefined);
    expect(world.pods).to.include(down);
    Object.assign(dying.status.containerStatuses[0], {
      restartCount: 1,
      lastState: down.status.containerStatuses[0].lastState,
    });
    world.setReady(dying, false);
    world.run(15);
    expect([down, dying, well].map((pod) => world.pods.includes(pod))).to.deep.equal([false, false, true]);
    expect([memoryOf(world), world.state.restore]).to.deep.equal([[1000, 1000, 1000], undefined]);
  });

  it('gives up a rollback that Git keeps overwriting, and says so', () => {
    const world = worldAt(1000, { strategy: 'rollout' });
    apply(world, 600);
    undoLatest(world);
    let writes = 0;
    for (let round = 0; round < 20; round++) {
      world.pass(({ actions }) => (writes += actions.length));
      world.setTemplate(sizes(600));
    }
    expect([writes, reasonsOf(world, 'failed')]).to.deep.equal([3, ['RollbackError']]);
  });

  it('restores in place when the Deployment is paused', () => {
    const world = worldAt(1000, { strategy: 'rollout' });
    apply(world, 600);
    world.spec = { paused: true };
    world.oomKill();
    world.run();
    expect([memoryOf(world), world.state.restore]).to.deep.equal([[1000, 1000, 1000], undefined]);
  });

  it('takes no second step down before a pod has run with the first', () => {
    const world = worldAt(1024, { strategy: 'rollout', replicas: 0 });
    for (let day = 0; day < 4; day++, world.run(2 * DAY)) apply(world, 64);
    expect(sizeAt(world.template, MEMORY).request).to.equal(512 * Mi);
    world.replicas = 1;
    world.run(HOUR);
    expect(memoryOf(world)).to.deep.equal([256]);
  });

  it('tries a larger increase after one that did not help', () => {
    const world = worldAt(1000);
    apply(world, 1300);
    Object.assign(world.pods[0].status.containerStatuses[0], { restartCount: 3 });
    world.run(2 * DAY);
    apply(world, 1320);
    expect(memoryOf(world)).to.deep.equal([1000, 1000, 1000]);
    apply(world, 4000);
    expect(memoryOf(world)).to.deep.equal([4000, 4000, 4000]);
  });

  it("puts the HPA's target back when a person replaces the requests that it went with", () => {
    const world = worldAt(1000, { hpaTarget: 45 });
    apply(world, 1000, 500);
    expect(world.hpaTarget).to.equal(89);
    world.setTemplate(sizes(1000, 1200));
    world.run(HOUR);
    expect([world.hpaTarget, sizeAt(world.template, CPU).request]).to.deep.equal([45, 1200]);
  });

  it('calls a change off when a person resizes its canary', () => {
    const world = worldAt(1000);
    world.recommend(sizes(600));
    world.run();
    const [canary] = world.pods;
    canary.spec = withSizes(canary.spec, [{ ...MEMORY, size: sizes(3000)[1] }]);
    world.run(2 * DAY);
    expect([memoryOf(world), reasonsOf(world, 'blocked')]).to.deep.equal([[3000, 1000, 1000], ['ChangedByOthers']]);
  });

  it('does not hold a pod on a dead node against the change', () => {
    const world = worldAt(1000, { replicas: 20 });
    world.setReady(Object.assign(world.pods[7], { isOnDeadNode: true }), false);
    apply(world, 600);
    world.run(HOUR);
    expect([world.state.phase, world.state.watch]).to.deep.equal(['Applied', undefined]);
  });

  it('does not count its own restarts of pods that came later', () => {
    const world = worldAt(1000, { resizePolicy: RESTARTING });
    apply(world, 600);
    world.replicas = 7;
    world.run(MINUTE);
    expect([memoryOf(world), world.state.watch.restarts]).to.deep.equal([Array(7).fill(600), 0]);
  });

  it('does not take its own absence for a stall', () => {
    const world = worldAt(1000);
    world.recommend(sizes(600));
    world.pass(() => undefined);
    world.now += HOUR;
    world.run(2 * MINUTE);
    expect(reasonsOf(world, 'applied')).to.deep.equal(['RecommendationApplied']);
  });

  it('decides afresh when a pause comes before the first pod was touched', () => {
    const world = worldAt(1000);
    world.recommend(sizes(600));
    world.pass(() => undefined);
    world.flags = { paused: true };
    world.run(DAY);
    expect([world.state.phase, world.state.holds]).to.deep.equal(['Blocked', []]);
    world.flags = { paused: false };
    apply(world, 800);
    expect(memoryOf(world)).to.deep.equal([800, 800, 800]);
  });

  it('rolls back the CPU for throttling, once there are enough periods to tell', () => {
    const world = worldAt(1000);
    apply(world, 600, 500);
    const situation = world.situation.bind(world);
    const throttle = (periods) => {
      world.situation = () => ({ ...situation(), throttling: { periods, throttled: periods * 0.3 } });
      world.run();
      return world.pods.map(({ spec }) => sizeAt(spec, CPU).request);
    };
    expect([throttle(299), throttle(300), memoryOf(world)]).to.deep.equal([
      [500, 500, 500],
      [1000, 1000, 1000],
      [600, 600, 600],
    ]);
    expect(world.events.find(({ type }) => type === 'rolled_back').details).to.include({ throttlingRatio: '0.3' });
  });
});
