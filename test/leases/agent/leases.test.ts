import { expect } from 'chai';
import { pruneLeases } from '../../../db/leases/leases.ts';
import { ok } from '../../support/api.ts';
import { needsCluster } from '../../support/cluster.ts';
import { eventually } from '../../support/programs.ts';
import { inSeconds } from '../support/labs.ts';
import { expectReason, FINALIZER, MOCK, newClusterLab } from './site.ts';

describe('Leases in a cluster: leases', () => {
  needsCluster();
  let lab, ci;
  const change = (name, body) => ok(ci.updateLease({ path: { namespace: lab.namespace, name }, body }));

  async function newLab() {
    lab = await newClusterLab();
    const [token] = await Promise.all([lab.addClient('ci'), lab.addClient('dev'), lab.addExporter('bench')]);
    ci = lab.site.hub.as(token);
  }

  before(newLab);
  afterEach(async () => {
    for (const { metadata, status } of await lab.list('leases')) {
      if (status?.ended) continue;
      await lab.patch('leases', metadata.name, { spec: { release: true } });
      await lab.ended(metadata.name);
    }
  });

  it("grants kubectl's lease, queues it with the hub's, and hands over when it is deleted", async () => {
    await lab.ask('first');
    const first = await lab.granted('first');
    expectReason(first, 'Ready', 'Ready');
    expect(first.status.conditions[0]).to.include({ observedGeneration: 1 });
    expect(first.spec.duration, 'its own spelling').to.equal('10m');

    const body = {
      metadata: { name: 'second' },
      spec: { clientRef: { name: 'ci' }, selector: { matchLabels: MOCK }, duration: '1h' },
    };
    await ok(ci.createLease({ path: { namespace: lab.namespace }, body }));
    await lab.ask('third');
    await lab.until('leases', 'third', ({ status }) => status.queuePosition === 2);
    await lab.until('leases', 'second', ({ status }) => status);
    const table = await lab.site.cluster.kubectl(['get', 'leases.jumpstarter.dev', '-n', lab.namespace]);
    expect(table).to.match(/first +false +ci +bench\nsecond +false +ci *\nthird +false +ci/);

    await lab.delete('leases', 'first');
    await lab.gone('leases', 'first');
    expectReason(await lab.inHub.get('first'), 'Ready', 'Released');
    await lab.granted('second');

    // A mirror is released in the same way, and returns as history.
    await lab.delete('leases', 'second');
    await lab.granted('third');
    expect((await lab.ended('second')).metadata).not.to.have.property('finalizers');
    expect(await lab.get('leases', 'first')).to.equal(undefined);
  });

  it('writes back an extension and a release, which is final', async () => {
    await lab.ask('job');
    await lab.granted('job');
    await change('job', { spec: { duration: '20m' } });
    await lab.until('leases', 'job', ({ spec }) => spec.duration === '20m0s');
    await change('job', { spec: { release: true } });
    const ended = await lab.ended('job');
    expect(ended.spec.release).to.equal(true);
    expect(ended.metadata).not.to.have.property('finalizers');
    const refusal = await lab.patch('leases', 'job', { spec: { release: false } }).catch((error) => error);
    expect(refusal.message).to.include('a release is final');
  });

  it('takes a name again after its lease was deleted', async () => {
    for (const duration of ['5m0s', '6m0s']) {
      await lab.ask('again', { duration });
      await lab.granted('again');
      expect((await lab.inHub.get('again')).spec.duration).to.equal(duration);
      await lab.delete('leases', 'again');
      await lab.gone('leases', 'again');
    }
  });

  it('applies an edit, and undoes one that the hub refuses, with an Event', async () => {
    await lab.ask('edited');
    await lab.granted('edited');
    await lab.patch('leases', 'edited', { spec: { duration: '30m', sharedWith: ['dev'] } });
    await lab.until('leases', 'edited', ({ status }) => status.sharedWith?.includes('dev'));
    expect((await lab.inHub.get('edited')).spec.duration).to.equal('30m0s');

    await lab.patch('leases', 'edited', { spec: { selector: { matchLabels: { board: 'other' } } } });
    expect((await lab.warning('edited')).message).to.include('spec.selector cannot change');
    await lab.until('leases', 'edited', ({ spec }) => spec.selector.matchLabels.board === 'mock');
  });

  it('ends a lease that cannot be, with the reason in its status', async () => {
    await lab.ask('times', { beginTime: inSeconds(3600), endTime: inSeconds(7200) });
    await lab.ask('selector', { selector: { matchLabels: { 'not a key': 'x' } } });
    await lab.ask('nothing', { selector: { matchLabels: { board: 'none' } } });
    const times = await lab.ended('times');
    expectReason(times, 'Invalid', 'InvalidSpec');
    expect(times.status.conditions[0].message).to.include('Give only two of the three');
    expect(times.metadata).not.to.have.property('finalizers');
    expectReason(await lab.ended('selector'), 'Invalid', 'InvalidSelector');
    expectReason(await lab.ended('nothing'), 'Unsatisfiable', 'NoAccess');
  });

  it('lets a lease wait for its client', async () => {
    await lab.ask('early', { clientRef: { name: 'late' } });
    const early = await lab.until('leases', 'early', ({ status }) => status);
    expectReason(early, 'Pending', 'ClientNotFound');
    expect(early.metadata.finalizers).to.deep.equal([FINALIZER]);
    await lab.addClient('late');
    await lab.granted('early');
  });

  it('judges a lease by the policy that was made just before it, however far behind the watches are', async () => {
    await newLab();
    const { proxy } = lab.site;
    const held = [...proxy.watches].filter(({ url }) => url.includes(`${lab.namespace}/exporteraccesspolicies`));
    for (const watch of held) watch.hold();
    await lab.create('policies', 'nobody', { policies: [] });
    await lab.ask('job');
    expectReason(await lab.ended('job'), 'Unsatisfiable', 'NoAccess');
    for (const watch of held) watch.resume();
  });

  it("mirrors a long history, and prunes the mirrors with it, but not kubectl's leases", async () => {
    await newLab();
    const { hub } = lab.site;
    await lab.ask('own', { release: true });
    await lab.ended('own');
    const client = await lab.inHub.addClient('hub');
    await client.release(await client.take({}, { name: 'old' }));
    // More than one reply holds.
    const {
      rows: [row],
    } = await hub.db.raw(`select to_jsonb(l) as lease from device_leases l where namespace = ? and name = 'old'`, [
      lab.namespace,
    ]);
    const copies = Array.from({ length: 101 }, (_, index) => ({
      ...row.lease,
      uid: crypto.randomUUID(),
      name: `old-${index}`,
      arrival: 1e6 + index,
    }));
    await hub.db.raw('insert into device_leases select * from jsonb_populate_recordset(null::device_leases, ?)', [
      JSON.stringify(copies),
    ]);
    await lab.inHub.addClient('one-change');
    await eventually(async () => (await lab.list('leases')).filter(({ status }) => status?.ended).length === 103);

    await pruneLeases(hub.db, { shownFor: 0, keptFor: 3600 }, new AbortController().signal);
    await lab.inHub.addClient('another-change');
    await eventually(async () => (await lab.list('leases')).length === 1);
    await lab.settled();
    expect((await lab.get('leases', 'own')).status.ended).to.equal(true);
    expect((await hub.api.getLease({ path: lab.inHub.pathOf('own') })).status).to.equal(404);
  });
});
