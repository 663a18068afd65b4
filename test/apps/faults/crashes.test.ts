// A kill during a delivery is in test/notifications, and replicas that migrate at once are in test/apps/api.
import { expect } from 'chai';
import pg from 'pg';
import { connectDatabase } from '../../../db/open.ts';
import { addDatasource, bindingTo, completeCluster, reason } from '../../fleet/fixtures.ts';
import { newLab } from '../../leases/support/labs.ts';
import { ok } from '../../support/api.ts';
import { serveOn } from '../../support/cli.ts';
import { relabel } from '../../support/exporters.ts';
import { ENGINES, onEachEngine, startTestHub } from '../../support/hub.ts';
import { startPostgres } from '../../support/postgres.ts';
import { eventually, needs } from '../../support/programs.ts';
import { startProxy } from '../../support/proxy.ts';
import { startStore } from '../../support/stores.ts';
import { expectNothingLost, failuresOf, startWriting } from './load.ts';

onEachEngine('kill -9 under load', (newStorage) => {
  it('loses no write that was acknowledged, and stores none without its audit entry', async () => {
    const storage = await newStorage();
    let hub = await serveOn(storage);
    const load = startWriting(() => hub.api);
    for (let kills = 0; kills < 2; kills++) {
      await load.untilAcknowledged();
      await hub.stop('SIGKILL');
      hub = await serveOn(storage);
    }
    await load.stop();
    await expectNothingLost(hub.api, load);
    await hub.stop();
  });
});

describe('the embedded database, when its WebAssembly ends', () => {
  for (const [cause, sql, words] of [
    ['a FATAL error', `select set_config('exit_on_error', 'on', false)::integer`, 'invalid input syntax'],
    ['a trap', `select ${'1 + '.repeat(20_000)} 1`, 'Maximum call stack size exceeded'],
  ]) {
    it(`with ${cause} fails every statement, closes, and opens again`, async () => {
      const storage = await ENGINES.embedded();
      const { db, crashed, close } = await connectDatabase(storage, expect.fail);
      await db.raw('create table notes as select 1 as id');
      for (const statement of [sql, 'select 1']) expect(await db.raw(statement).catch(String)).to.include(words);
      expect((await crashed).message).to.include(`${storage.dataDir} has stopped: ${words}`);
      await close();

      const reopened = await connectDatabase(storage, expect.fail);
      expect(await reopened.db('notes').pluck('id')).to.deep.equal([1]);
      await reopened.close();
    });
  }
});

describe('PostgreSQL under load', () => {
  needs('initdb');

  it('can be restarted, and can crash, while the hub answers 503 and then goes on', async () => {
    const postgres = await startPostgres();
    const hub = await serveOn({ url: new URL(postgres.url) });
    const load = startWriting(() => hub.api);
    await load.untilAcknowledged();
    for (const signal of ['SIGINT', 'SIGQUIT']) {
      await postgres.stop(signal);
      await load.untilRefused();
      await postgres.start();
      await load.untilAcknowledged();
    }
    await load.stop();
    expect([...new Set(load.refusals)], failuresOf(hub)).to.deep.equal(['database_unavailable']);
    await expectNothingLost(hub.api, load);
    expect(await hub.stop()).to.equal(0);
    await postgres.stop();
  });
});

describe('a replica that is killed', () => {
  needs('postgres', 'prometheus');

  it('in a run leaves it to another', async () => {
    const storage = await ENGINES.PostgreSQL();
    const store = await startStore('prometheus', relabel(completeCluster(), { cluster: 'one' }));
    let isReadingUsage = false;
    const proxy = await startProxy(store.url, {
      intercept: ({ query }) => query.includes('rate(') && new Promise(() => (isReadingUsage = true)),
    });
    const victim = await serveOn(storage);
    const metrics = bindingTo('one', (await addDatasource(victim, proxy.url)).id);
    await ok(victim.api.createCluster({ body: { name: 'east', environment: 'prod', metrics, reason } }));
    await eventually(() => isReadingUsage);
    await victim.stop('SIGKILL');

    proxy.intercept = undefined;
    const survivor = await startTestHub(storage);
    // The minute for which the claim would still hold is skipped.
    const claims = survivor.db('recommender_schedule').whereNotNull('claim_id');
    expect(await claims.update({ claimed_until: new Date(0) })).to.equal(1);
    const path = { id: 'east/shop/Deployment/web' };
    const { recommendation } = await eventually(() => ok(survivor.api.getWorkload({ path })));
    expect(recommendation.containers[0].recommended.requests.cpu).to.equal('205m');
    await Promise.all([survivor.stop(), store.stop()]);
  });

  it('in a hand-over leaves the device with its holder, and the queue as it was', async () => {
    const storage = await ENGINES.PostgreSQL();
    const [victim, survivor] = [await serveOn(storage), await startTestHub(storage)];
    const lab = newLab(survivor);
    await lab.addExporter('board');
    const client = await lab.addClient('ci');
    const [held, first, second] = [await client.take(), await client.take(), await client.take()];

    // The release has changed the lease, and waits to write its audit entry.
    const blocker = new pg.Client(storage.url.href);
    await blocker.connect();
    await blocker.query('begin; lock table config_changes');
    const release = victim.api.releaseLease({ path: lab.pathOf(held) }).catch(() => 'cut off');
    const waiting = `select from pg_locks where not granted and relation = 'config_changes'::regclass
      and database = (select oid from pg_database where datname = current_database())`;
    await eventually(async () => (await blocker.query(waiting)).rowCount > 0);
    await victim.stop('SIGKILL');
    await blocker.end();
    expect(await release).to.equal('cut off');

    expect((await lab.get(held)).status).to.deep.include({ ended: false, exporterRef: { name: 'board' } });
    await client.release(held);
    await lab.granted(first);
    expect((await lab.get(second)).status).to.not.have.property('exporterRef');
    await survivor.stop();
  });
});
