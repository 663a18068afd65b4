import { expect } from 'chai';
import { pino } from 'pino';
import { listDueJobs, makeJobDue } from '../../../db/jobs.ts';
import { openDatabase } from '../../../db/open.ts';
import { JobRunner } from '../../../platform/hub/jobs.ts';
import { ok } from '../../support/api.ts';
import { ENGINES, startTestHub } from '../../support/hub.ts';
import { eventually, needs } from '../../support/programs.ts';

const reason = 'test';

describe('several replicas on one PostgreSQL', () => {
  needs('postgres');

  it('lets exactly one of twenty racing updates of a version through', async () => {
    const storage = await ENGINES.PostgreSQL();
    const hubs = await Promise.all([1, 2].map(() => startTestHub(storage)));
    const { api } = hubs[0];
    await ok(api.createCluster({ body: { name: 'prod', environment: 'prod', reason } }));
    await ok(api.createTeam({ body: { id: 'shop', reason } }));
    const policy = { type: 'policy', name: 'shop', spec: { priority: 1 }, reason };
    const { id: policyId } = await ok(api.createPolicy({ body: policy }));
    const { value } = await ok(api.getPricingSettings());
    const updates = {
      updateCluster: [1, (n) => ({ path: { cluster: 'prod' }, body: { owner: `owner ${n}`, reason } })],
      updateTeam: [1, (n) => ({ path: { teamId: 'shop' }, body: { displayName: `Shop ${n}`, reason } })],
      updatePolicy: [1, (n) => ({ path: { policyId }, body: { ...policy, spec: { priority: n + 2 } } })],
      putPricingSettings: [0, (n) => ({ body: { value: { ...value, defaultDiscountPercent: n + 1 }, reason } })],
    };

    for (const [operation, [version, requestOf]] of Object.entries(updates)) {
      const racing = Array.from({ length: 20 }, (_, n) =>
        hubs[n % 2].api[operation]({ ...requestOf(n), headers: { 'if-match': `"${version}"` } }),
      );
      const statuses = (await Promise.all(racing)).map(({ status }) => status);
      expect(statuses.sort(), operation).to.deep.equal([200, ...Array(19).fill(412)]);
    }
    await Promise.all(hubs.map((hub) => hub.stop()));
  });

  describe('a scheduled job', () => {
    let database;
    const runners = [];
    beforeEach(async () => (database = await openDatabase(await ENGINES.PostgreSQL(), console.warn)));
    afterEach(async () => {
      await Promise.all(runners.splice(0).map((runner) => runner.stop()));
      await database.close();
    });

    function startReplica(run) {
      const runner = new JobRunner();
      runner.start({ db: database.db, log: pino({ level: 'silent' }) }, [{ name: 'job', every: 3600, run }]);
      runners.push(runner);
      return runner;
    }
    const isIdle = async () =>
      (await listDueJobs(database.db)).length === 0 &&
      (await database.db('jobs').whereNull('claim_id').whereRaw('due_at > now()')).length === 1;
    const untilStopped = (signal) => new Promise((resolve) => signal.addEventListener('abort', () => resolve()));

    it('runs once each time that it is due, and again if it was asked for meanwhile', async () => {
      let runs = 0;
      const run = async () => {
        if (++runs === 5) await makeJobDue(database.db, 'job');
      };
      for (let replica = 0; replica < 3; replica++) startReplica(run);
      for (const expected of [1, 2, 3, 4, 6]) {
        await eventually(async () => runs >= expected && (await isIdle()));
        expect(runs).to.equal(expected);
        if (expected < 6) await makeJobDue(database.db, 'job');
        for (const runner of runners) runner.wake();
      }
    });

    it("is taken over when its replica's claim runs out, and that replica is told to stop", async () => {
      const order = [];
      startReplica(async (signal) => {
        order.push('first');
        await untilStopped(signal);
        order.push('first stopped');
      });
      await eventually(() => order.length === 1);
      const second = startReplica(async () => void order.push('second'));
      // What a dead replica leaves behind, without the wait.
      await eventually(async () => {
        await database
          .db('jobs')
          .whereNotNull('claim_id')
          .update({ claimed_until: new Date(0) });
        second.wake();
        return order.includes('second');
      });
      await eventually(() => order.length === 3);
      expect(order).to.deep.equal(['first', 'second', 'first stopped']);
    });

    it('is handed on at once by a replica that shuts down in the middle of it', async () => {
      let [hasBegun, hasFinished] = [false, false];
      const first = startReplica((signal) => ((hasBegun = true), untilStopped(signal)));
      await eventually(() => hasBegun);
      await first.stop();
      startReplica(async () => void (hasFinished = true));
      await eventually(async () => hasFinished && (await isIdle()));
    });
  });
});
