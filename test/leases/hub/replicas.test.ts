import { expect } from 'chai';
import { isUniqueViolation } from '../../../db/database.ts';
import { ok } from '../../support/api.ts';
import { ENGINES, startTestHub } from '../../support/hub.ts';
import { eventually, needs } from '../../support/programs.ts';
import { newLab, playExporter } from '../support/labs.ts';

describe('device leases on two replicas', () => {
  needs('postgres');
  let storage, hubs;
  before(async () => {
    storage = await ENGINES.PostgreSQL();
    hubs = [await startTestHub(storage), await startTestHub(storage)];
  });
  after(() => Promise.all((hubs ?? []).map((hub) => hub.stop())));
  const rowsOf = ({ namespace }) => hubs[0].db('device_leases').where({ namespace }).orderBy('arrival');

  it('never share a device between racing requests, and serve them in order of arrival', async () => {
    const lab = newLab(hubs[0]);
    const { token } = await lab.addClient('ci');
    for (const [index, name] of ['a', 'b', 'c'].entries())
      await playExporter(hubs[index % 2], await lab.defineExporter(name));

    const spec = { clientRef: {}, selector: { matchLabels: { board: 'mock' } }, duration: '1h' };
    const job = async (_, index) => {
      const [one, other] = [index, index + 1].map((turn) => hubs[turn % 2].as(token));
      const path = lab.pathOf(await ok(one.createLease({ path: lab.path, body: { spec } })));
      await eventually(async () => (await ok(other.getLease({ path, query: { wait: 50 } }))).status.exporterRef);
      await ok(other.releaseLease({ path }));
    };
    await Promise.all(Array.from({ length: 30 }, job));

    const rows = await rowsOf(lab);
    const grants = rows.map(({ granted_at }) => granted_at.getTime());
    expect(grants).to.have.length(30).and.deep.equal(grants.toSorted());
    const freeSince = {};
    for (const { exporter, granted_at, ended_at } of rows) {
      expect(granted_at).to.be.at.least(freeSince[exporter] ?? new Date(0));
      freeSince[exporter] = ended_at;
    }
  });

  it('cannot be given a second holder, even past the scheduler', async () => {
    const lab = newLab(hubs[0]);
    const ci = await lab.addClient('ci');
    await lab.addExporter('bench');
    await ci.take();
    const { uid } = (await ci.take()).metadata;
    const grant = rowsOf(lab).where({ uid }).update({ exporter: 'bench', granted_at: new Date() });
    expect(await grant.catch(isUniqueViolation)).to.equal(true);
  });

  it('find each other by polling when the connection for hints is cut', async () => {
    const lab = newLab(hubs[0]);
    const ci = await lab.addClient('ci');
    const bench = await playExporter(hubs[1], await lab.defineExporter('bench'));
    const { rowCount } = await hubs[0].db.raw(
      `select pg_terminate_backend(pid) from pg_stat_activity
       where datname = current_database() and pid <> pg_backend_pid() and query ~ '^(listen|select pg_notify)'`,
    );
    expect(rowCount).to.equal(4);
    await bench.hears(await ci.take());
  });

  it("close the stream of a replica that died, once the hub's own downtime is no excuse", async () => {
    const lab = newLab(hubs[0]);
    await lab.defineExporter('bench');
    const { db } = hubs[0];
    const longAgo = new Date(Date.now() - 600_000);
    const bench = () => db('lease_exporters').where({ namespace: lab.namespace });
    await bench().update({ stream: 'of a dead replica', last_seen: longAgo, presence_at: longAgo, revision: 1000 });
    await db('lease_namespaces').where({ name: lab.namespace }).update({ revision: 1000 });
    await db('lease_clock').update({ up_since: longAgo, beat_at: new Date() });
    await eventually(async () => (await bench().first()).stream === null);
  });

  it("keep every lease and the queue's order across a restart after a long outage", async () => {
    let lab = newLab(hubs[0]);
    await lab.configure({ idleTimeout: '10m' });
    const ci = await lab.addClient('ci');
    const bench = await lab.addExporter('bench');
    const [holder, ...waiters] = [await ci.take({ duration: '5h' }), await ci.take(), await ci.take(), await ci.take()];
    await bench.hears(holder);
    await bench.die();

    const { db } = hubs[1];
    await hubs[0].stop();
    const earlier = (column) => ({ [column]: db.raw(`?? - interval '1 hour'`, [column]) });
    await db.transaction(async (tx) => {
      await tx('lease_clock').update(earlier('beat_at'));
      await tx('lease_namespaces').update({ ...earlier('updated_at'), ...earlier('due_at') });
      await tx('lease_exporters').update(earlier('presence_at'));
      await tx('device_leases').update(earlier('granted_at'));
    });
    await hubs[1].stop();

    hubs = [await startTestHub(storage)];
    lab = newLab(hubs[0], lab.namespace);
    await lab.addClient('newcomer');
    const shown = await Promise.all([holder, ...waiters].map(lab.get));
    expect(shown.map(({ status }) => status.queuePosition ?? status.ended)).to.deep.equal([false, 1, 2, 3]);
    await (await playExporter(hubs[0], bench.token)).hears(holder);
    await ok(hubs[0].as(ci.token).releaseLease({ path: lab.pathOf(holder) }));
    await lab.granted(waiters[0]);
  });
});
