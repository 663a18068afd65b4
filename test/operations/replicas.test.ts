import { expect } from 'chai';
import { pino } from 'pino';
import { openDatabase } from '../../db/database.ts';
import { makeJobDue } from '../../db/jobs.ts';
import { JobRunner } from '../../server/jobs/runner.ts';
import { ADMIN_TOKEN, allPages, apiAt, ok } from '../support/api.ts';
import { serve } from '../support/cli.ts';
import { ENGINES, keyFile, onEachEngine, startTestHub } from '../support/hub.ts';
import { eventually, needs } from '../support/programs.ts';

const reason = 'test';

describe('several replicas on one PostgreSQL', () => {
  needs('initdb');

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

onEachEngine('kill -9 under load', (newStorage) => {
  it('loses no write that was acknowledged, and stores none without its audit entry', async () => {
    const storage = await newStorage();
    const args = storage.url
      ? ['--database-url', storage.url.href, '--secrets-key-file', keyFile()]
      : ['--data-dir', storage.dataDir];
    const start = () => serve(args, { env: { ALLOT_ADMIN_TOKEN: ADMIN_TOKEN }, until: /listening on \S+/ });
    const acknowledged = [];
    let sent = 0;

    for (const goal of [40, 80]) {
      const hub = await start();
      const write = async () => {
        for (;;) {
          const body = { role: 'ui', description: `load ${++sent}`, reason };
          const reply = await apiAt(hub.url)
            .createToken({ body })
            .catch(() => undefined);
          if (reply?.status !== 201) return;
          if (acknowledged.push(reply.body.token.id) === goal) void hub.stop('SIGKILL');
        }
      };
      await Promise.all(Array.from({ length: 8 }, write));
      await hub.exited;
    }

    const hub = await start();
    const api = apiAt(hub.url);
    const stored = (await ok(api.listTokens())).items.filter(({ role }) => role === 'ui').map(({ id }) => id);
    const audited = (await allPages(api.queryConfigAudit, { query: { action: 'TokenCreated' } })).filter(
      ({ after }) => after.role === 'ui',
    );
    expect(acknowledged.length).to.be.at.least(80);
    expect(stored).to.include.members(acknowledged);
    expect(audited.map(({ target }) => target.id)).to.have.members(stored);
    await hub.stop();
  });
});
