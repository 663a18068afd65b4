import { expect } from 'chai';
import fc from 'fast-check';
import { SETTLES_AFTER } from '../../../../modules/rightsizing/domain/sizing/history-store.ts';
import { noise } from '../../../../platform/domain/random.ts';
import { addCluster, addDatasource, bindingTo, changeRecommender, ifMatch, reason } from '../../../fleet/fixtures.ts';
import { ok } from '../../../support/api.ts';
import {
  autoscaler,
  DAY,
  distinct,
  HOUR,
  Mi,
  MINUTE,
  node,
  pod,
  recentStep,
  relabel,
} from '../../../support/exporters.ts';
import { ENGINES, startTestHub } from '../../../support/hub.ts';
import { needs } from '../../../support/programs.ts';
import { remoteWrite } from '../../../support/remote-write.ts';
import { startStore } from '../../../support/stores.ts';
import { run } from '../fact-cases.ts';
import { adviceAt, coldAdviceAt } from './runs.ts';

/** Midnight, so that a seed always meets the same boundaries of days. All of it is over before the test begins. */
const START = Math.floor(recentStep() / DAY) * DAY - 7 * DAY;
const FIRST_RUN = START + 20 * HOUR;
const HOURS = 72;
/** It takes samples up to half a block late. So would out-of-order ingestion, whose reads race with compaction in 2.42. */
const ONE_LONG_BLOCK = '--storage.tsdb.min-block-duration=10d';

const minutes = (min, max) => fc.integer({ min, max }).map((count) => count * MINUTE);
const moment = minutes(0, HOURS * 60).map((offset) => START + offset);

const workloads = fc.record({
  seed: fc.nat(1000),
  kind: fc.constantFrom('Deployment', 'StatefulSet', 'CronJob'),
  namespace: fc.constantFrom('shop', 'data'),
  every: fc.constantFrom(MINUTE, MINUTE, 4 * MINUTE),
  replacedAt: moment,
  gap: fc.tuple(moment, minutes(5, 600)),
  killedAt: moment,
  lateBy: fc.oneof(fc.constant(0), minutes(1, SETTLES_AFTER / MINUTE - 5)),
});

const scenarios = fc.record({
  workloads: fc.array(workloads, { minLength: 4, maxLength: 4 }),
  pauses: fc.array(fc.oneof(minutes(1, 90), minutes(300, 900)), { minLength: 5, maxLength: 5 }),
  restartBefore: fc.nat(4),
  rebindBefore: fc.integer({ min: 2, max: 4 }),
});

/** Its pod is replaced once, is not scraped for a while, and is killed for memory and then given more. */
function seriesOf({ seed, kind, namespace, every, replacedAt, gap: [gapFrom, gapLength], killedAt, lateBy }, index) {
  const name = `workload-${index}`;
  const container = {
    cpu: (time) => 0.1 + noise(seed, time) ** 4,
    memory: (time) => Math.round((200 + 300 * noise(seed + 1, time) ** 8) * Mi),
    throttled: (time) => 0.3 * noise(seed + 2, time),
    restarts: (time) => Number(time >= killedAt),
    oomKilled: (time) => time >= killedAt,
    requests: { cpu: 1, memory: 1024 * Mi },
    limits: { cpu: (time) => (time < gapFrom ? 2 : 3), memory: (time) => (time < killedAt + 600 ? 1200 : 1300) * Mi },
  };
  const lives = [
    { from: START, to: replacedAt, revision: 'r1' },
    { from: replacedAt + every, to: START + 6 * DAY, revision: 'r2' },
  ];
  const pods = lives.map((life) =>
    pod({
      namespace,
      name: `${name}-${life.revision}`,
      owner: `${kind}/${name}`,
      containers: [container],
      every,
      ...life,
    }),
  );
  const scaler = autoscaler({ namespace, name, target: 70, max: 9, replicas: 1, from: START, to: START + 6 * DAY });
  return distinct(pods, kind === 'Deployment' ? scaler : []).map((one) => ({
    ...one,
    lateBy,
    valueAt: (time) => (time >= gapFrom && time < gapFrom + gapLength ? undefined : one.valueAt(time)),
  }));
}

/** Enough that no run finds most workloads gone. `size` tells the two bindings apart. */
function steadySeries(size) {
  const containers = [{ cpu: size, memory: size * 300 * Mi, requests: { cpu: 4, memory: 1024 * Mi } }];
  return ['a', 'b', 'c', 'd', 'e'].flatMap((name) =>
    pod({ namespace: 'shop', name, owner: `StatefulSet/${name}`, containers, from: START, to: START + 6 * DAY }),
  );
}

/** Nodes, a CronJob of brief runs, one that rests for over a day, and a Deployment that is deleted. */
function comingAndGoing() {
  const life = { from: START, to: START + 6 * DAY, every: 4 * MINUTE };
  const brief = Array.from({ length: 30 }, (_, index) =>
    run({
      namespace: 'batch',
      start: START + index * 3 * HOUR + 270,
      timed: index % 2 === 0,
      lingers: HOUR,
      every: 30,
    }),
  );
  const rare = relabel(
    run({ namespace: 'rare', start: START + HOUR, seconds: HOUR }),
    ({ owner_kind }) => owner_kind === 'CronJob' && { owner_name: 'rare' },
  );
  const containers = [{ cpu: 0.1, memory: 100 * Mi }];
  return [
    node({ name: 'node-1', cpu: 64, memory: 65536 * Mi, ...life }),
    brief,
    rare,
    pod({ namespace: 'shop', name: 'gone-r1', owner: 'Deployment/gone', containers, ...life, to: FIRST_RUN + HOUR }),
  ].flat(Infinity);
}

/** Sends what has arrived after one moment and by another. */
function deliver(url, series, after, until) {
  const arrived = series.map(({ lateBy = 0, ...one }) => ({
    ...one,
    from: one.from + Math.max(0, Math.floor((after - lateBy - one.from) / one.every) + 1) * one.every,
    to: Math.min(one.to, until - lateBy),
  }));
  return remoteWrite(url, arrived);
}

describe('a run that keeps usage history', () => {
  needs('prometheus', 'postgres');

  it('advises as a cold run does, through late samples, gaps, restarts and a changed binding', async () => {
    let flags = 0;
    const property = fc.asyncProperty(scenarios, async ({ workloads, pauses, restartBefore, rebindBefore }) => {
      const store = await startStore('prometheus', [], [ONE_LONG_BLOCK]);
      const own = [...workloads.flatMap(seriesOf), ...comingAndGoing()];
      const series = [
        ...relabel([own, steadySeries(1)], { cluster: 'one' }),
        ...relabel([own, steadySeries(2)], { cluster: 'two' }),
      ];
      const storage = await ENGINES.PostgreSQL();
      let hub = await startTestHub(storage);
      await ok(changeRecommender(hub, { profile: { window: '26h' } }));
      const datasource = await addDatasource(hub, store.url);
      let binding = bindingTo('one', datasource.id);
      const { name, path } = await addCluster(hub, binding);

      let [delivered, until] = [0, FIRST_RUN];
      for (const [index, pause] of pauses.entries()) {
        if (index === rebindBefore) {
          binding = bindingTo('two', datasource.id);
          await ok(hub.api.updateCluster({ path, headers: ifMatch(1), body: { metrics: binding, reason } }));
          await hub.settled();
        }
        if (index === restartBefore) hub = await hub.stop().then(() => startTestHub(storage));
        await deliver(store.url, series, delivered, until);
        const [warm, cold] = [
          await adviceAt(hub, name, until),
          await coldAdviceAt(hub, { url: store.url }, binding, until),
        ];
        expect(Object.keys(cold).length).to.be.above(5);
        expect(warm).to.have.all.keys(Object.keys(cold));
        for (const workload of Object.keys(cold)) expect(warm[workload], workload).to.deep.equal(cold[workload]);
        flags += Object.values(cold).filter(({ riskFlags }) => riskFlags.includes('oom-killed')).length;
        expect(await hub.db('usage_blocks').first('day'), 'a kept block').to.not.equal(undefined);
        [delivered, until] = [until, until + pause];
      }
      await Promise.all([hub.stop(), store.stop()]);
    });
    const { SEED = 1, RUNS = 3 } = process.env;
    await fc.assert(property, { seed: Number(SEED), numRuns: Number(RUNS), endOnFailure: true });
    expect(flags).to.be.above(0);
  });
});
