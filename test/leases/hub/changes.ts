import { expect } from 'chai';
import { pruneLeases } from '../../../db/leases/leases.ts';
import { addChannel, addRule, startReceiver } from '../../notifications/fixtures.ts';
import { allPages, expectProblem, ok } from '../../support/api.ts';
import { conditionOf, inSeconds, newLab } from '../support/labs.ts';

const from = (role) => [{ clientSelector: { matchLabels: { role } } }];

export function changeTests(hub) {
  let lab, ci, ada, lease;
  beforeEach(async () => {
    lab = newLab(hub);
    ci = await lab.addClient('ci', { role: 'ci' });
    ada = await lab.addClient('ada', { role: 'dev' });
    await lab.addClient('guest');
    await lab.addPolicy('all', [
      { from: from('ci'), maximumDuration: '2h' },
      { from: from('dev'), maximumDuration: '90m', priority: 5 },
    ]);
    await lab.addExporter('bench');
    lease = await ci.take();
  });

  it('takes a duration as the whole length and extendBy as more, within the policy', async () => {
    const lengthAfter = async (body) => {
      const { status } = await ok(ci.change(lease, body));
      return (Date.parse(status.expiresAt) - Date.parse(status.beginTime)) / 60_000;
    };
    expect(await lengthAfter({ spec: { duration: '20m' } })).to.equal(20);
    expect(await lengthAfter({ extendBy: '100m' })).to.equal(120);
    const { detail } = await expectProblem(ci.change(lease, { extendBy: '1s' }), 403, 'no_access');
    expect(detail).to.include('at most 2h0m0s');
    await expectProblem(ci.change(lease, { extendBy: '1s', spec: { duration: '1h' } }), 400, 'invalid_times');
    await expectProblem(
      ci.updateLease({ path: lab.pathOf(lease), headers: { 'if-match': '1' }, body: {} }),
      412,
      'version_conflict',
    );
  });

  it('shares with clients whom a policy admits, for as long as it does', async () => {
    expect((await ok(ci.change(lease, { addSharedWith: ['ada'] }))).status.sharedWith).to.deep.equal(['ada']);
    await expectProblem(ci.change(lease, { addSharedWith: ['guest'] }), 403, 'no_access');
    for (const name of ['ci', 'nobody'])
      await expectProblem(ci.change(lease, { addSharedWith: [name] }), 400, 'invalid_shared_with');
    await expectProblem(ada.change(lease, { extendBy: '1m' }), 403, 'not_owner');

    await ok(hub.api.updateClient({ path: lab.pathOf('ada'), body: { metadata: {} } }));
    const { spec, status } = await lab.get(lease);
    expect([spec.sharedWith, status.sharedWith]).to.deep.equal([['ada'], undefined]);
  });

  it("transfers on the new owner's terms", async () => {
    const to = (name) => ({ spec: { clientRef: { name } } });
    await ok(ci.change(lease, { addSharedWith: ['ada'], spec: { duration: '2h' } }));
    for (const name of ['guest', 'ada']) await expectProblem(ci.change(lease, to(name)), 403, 'no_access');
    await expectProblem(ci.change(await ci.take(), to('ada')), 409, 'not_granted');
    await ok(ci.change(lease, { spec: { duration: '1h' } }));
    const { spec, status } = await ok(ci.change(lease, to('ada')));
    expect([spec.clientRef.name, spec.sharedWith, status.priority]).to.deep.equal(['ada', undefined, 5]);
    await expectProblem(ci.releaseLease({ path: lab.pathOf(lease) }), 403, 'not_owner');
  });

  it('refuses a bad request with its cause, and creates nothing', async () => {
    for (const [spec, status, code, metadata] of [
      [{ selector: {} }, 400, 'invalid_selector'],
      [{ selector: { matchLabels: { 'a b': 'c' } } }, 400, 'invalid_selector'],
      [{ selector: { matchExpressions: [{ key: 'a', operator: 'In' }] } }, 400, 'invalid_selector'],
      [{ beginTime: inSeconds(60), endTime: inSeconds(120) }, 400, 'invalid_times'],
      [{ beginTime: inSeconds(-7200) }, 400, 'invalid_times'],
      [{ duration: undefined }, 400, 'invalid_times'],
      [{ duration: '1 hour' }, 400, 'invalid_spec'],
      [{ durration: '1h' }, 400, 'invalid_spec'],
      [{ tags: { 'a/b': 'c' } }, 400, 'invalid_tags'],
      [{ context: { ['k'.repeat(33)]: 'v' } }, 400, 'invalid_context'],
      [{ clientRef: { name: 'ada' } }, 403, 'client_forbidden'],
      [{}, 400, 'invalid_metadata', { namespace: 'another' }],
      [{}, 409, 'already_exists', { name: lease.metadata.name }],
    ]) {
      await expectProblem(ci.ask(spec, metadata), status, code);
    }
    await expectProblem(ci.listLeases({ path: { namespace: 'another' } }), 403, 'namespace_forbidden');
    await expectProblem(
      ci.listLeases({ path: lab.path, query: { labelSelector: 'a==b==c' } }),
      400,
      'invalid_selector',
    );
    await expectProblem(ci.getLease({ path: lab.pathOf('unknown') }), 404, 'not_found');
    expect((await ok(ci.listLeases({ path: lab.path, query: { state: 'all' } }))).items).to.have.length(1);
  });

  it('notifies of grants and releases', async () => {
    const receiver = await startReceiver();
    const rule = { eventTypes: ['lease_granted', 'lease_released'], namespaces: [lab.namespace] };
    await addRule(hub.api, [await addChannel(hub.api, receiver.url)], rule);
    await lab.granted((await Promise.all([ada.take({}, { name: 'next' }), ci.release(lease)]))[0]);
    const events = (await receiver.received(2)).map(({ body: { event } }) => [event.type, event.lease, event.message]);
    expect(events.sort()).to.deep.equal([
      ['lease_granted', 'next', `ada holds bench until ${(await lab.get('next')).status.expiresAt}.`],
      ['lease_released', lease.metadata.name, 'Released by ci.'],
    ]);
    receiver.stop();
  });

  it('keeps ended leases as history, finds them by label and tag, and prunes them', async () => {
    const names = async (query) =>
      (await allPages(ci.listLeases, { path: lab.path, query: { ...query, limit: 1 } })).map(
        ({ metadata }) => metadata.name,
      );
    await ada.take({ tags: { run: '7' } }, { name: 'waiting' });
    const old = await ci.release(await ci.take({ tags: { run: '8' } }, { name: 'old' }));
    expect(await ci.release(old)).to.deep.equal(old);
    expect(conditionOf(old, 'Ready').message).to.equal('Withdrawn by ci.');

    expect(await names({})).to.deep.equal([lease.metadata.name, 'waiting']);
    expect(await names({ client: 'ada' })).to.deep.equal(['waiting']);
    expect(await names({ state: 'all', tagSelector: 'run', order: 'desc' })).to.deep.equal(['old', 'waiting']);
    expect(await names({ state: 'all', labelSelector: 'board=mock,jumpstarter.dev/lease-ended' })).to.deep.equal([
      'old',
    ]);
    expect(await names({ state: 'ended', endedAfter: inSeconds(60) })).to.deep.equal([]);

    const stored = () => hub.db('device_leases').where({ uid: old.metadata.uid });
    await stored().update({ ended_at: new Date(Date.now() - 86_400_000) });
    await pruneLeases(hub.db, { shownFor: 3600, keptFor: 2 * 86_400 }, new AbortController().signal);
    expect([await names({ state: 'ended' }), (await stored()).length]).to.deep.equal([[], 1]);
    await ci.take({}, { name: 'old' });
    await pruneLeases(hub.db, { shownFor: 3600, keptFor: 3600 }, new AbortController().signal);
    expect(await stored()).to.deep.equal([]);
  });
}
