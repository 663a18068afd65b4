// What is the hub's own: tokens, limits, watches and replicas.
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { expect } from 'chai';
import { LIMITS } from '../../modules/coordination/domain/lease.ts';
import { watchLeases } from '../../modules/coordination/hub/watch.ts';
import { ADMIN_TOKEN, expectProblem, ok } from '../support/api.ts';
import { ENGINES, onEachEngine, startTestHub, useHub } from '../support/hub.ts';
import { needs } from '../support/programs.ts';
import { expectStatus, heldBy, leaseOf, leasesIn, namesIn, PROTOBUF, summaryOf, tokenFor } from './fixtures.ts';

/** Returns the function that waits for the next event, which gives undefined once the watch has ended. */
async function openWatch(hub, namespace, query = {}, token = ADMIN_TOKEN) {
  const url = `${hub.url}/apis/coordination.k8s.io/v1/namespaces/${namespace}/leases`;
  const response = await fetch(`${url}?${new URLSearchParams({ watch: 'true', ...query })}`, {
    headers: { authorization: `Bearer ${token}` },
  });
  const lines = createInterface({ input: Readable.fromWeb(response.body) })[Symbol.asyncIterator]();
  return async () => {
    const { value } = await lines.next();
    return value && JSON.parse(value);
  };
}

const nextOf = async (watch) => summaryOf([await watch()])[0];

onEachEngine('the hub as a store of Leases', (newStorage) => {
  const hub = useHub(newStorage);

  it('holds a token to its namespace, and to Leases', async () => {
    const { token, value } = await tokenFor(hub, 'ours');
    expect(token).to.include({ role: 'coordination', namespace: 'ours' });
    const api = hub.as(value);
    await ok(leasesIn(api, 'ours').create(leaseOf('mine')));
    await ok(leasesIn(hub.api, 'theirs').create(leaseOf('secret')));

    const theirs = leasesIn(api, 'theirs');
    for (const call of [
      theirs.get('secret'),
      theirs.list(),
      theirs.create(leaseOf('new')),
      theirs.replace(leaseOf('secret')),
      theirs.patch('secret', 'merge', {}),
      theirs.delete('secret'),
    ])
      expect((await expectStatus(call, 403, 'Forbidden')).message).to.equal(
        'This token is for the namespace ours only.',
      );

    const everywhere = async (caller, query) => namesIn(await ok(caller.listAllCoordinationLeases({ query })));
    expect(await everywhere(api)).to.deep.equal(['mine']);
    expect(await everywhere(api, { fieldSelector: 'metadata.namespace=theirs' })).to.deep.equal([]);
    expect(await everywhere(hub.api)).to.deep.equal(['mine', 'secret']);
    await expectProblem(api.getSummary(), 403, 'role_forbidden');
  });

  it('logs a change of holder, and neither logs nor audits a renewal', async () => {
    const leases = leasesIn(hub.api, 'quiet');
    const audit = await ok(hub.api.queryConfigAudit());
    const first = await ok(leases.create(leaseOf('lock', { holderIdentity: 'a' })));
    const renewed = await ok(
      leases.replace({ ...first, spec: { ...first.spec, renewTime: '2026-01-31T12:00:00.000000Z' } }),
    );
    await ok(leases.replace(heldBy(renewed, 'b')));
    expect(await ok(hub.api.queryConfigAudit())).to.deep.equal(audit);
    expect(hub.logs.filter(({ namespace }) => namespace === 'quiet').map(({ from, to }) => [from, to])).to.deep.equal([
      ['', 'a'],
      ['a', 'b'],
    ]);
    const renewals = hub.logs.filter(
      ({ operation, status }) => operation === 'replaceCoordinationLease' && status === 200,
    );
    expect(renewals.map(({ level }) => level)).to.deep.equal([20, 20]);
  });

  it('refuses what is too large or too many', async () => {
    const leases = leasesIn(hub.api, 'full');
    const ofSize = (kiB) => leaseOf('large', {}, { annotations: { padding: 'x'.repeat(kiB * 1024) } });
    for (const kiB of [LIMITS.leaseKiB, LIMITS.bodyKiB])
      expect((await expectStatus(leases.create(ofSize(kiB)), 413, 'RequestEntityTooLarge')).message).to.include(
        `${kiB} KiB`,
      );
    await ok(leases.create(ofSize(LIMITS.leaseKiB - 1)));
    const doubling = Array.from({ length: 60 }, (_, index) => ({
      op: 'copy',
      from: '/metadata',
      path: `/metadata/${index}`,
    }));
    await expectStatus(leases.patch('large', 'json', doubling), 413, 'RequestEntityTooLarge');

    await hub.db.raw(
      `insert into coordination_leases (namespace, name, labels, content, revision, created_revision, labels_revision)
       select 'full', 'filler-' || n, '{}', '{"spec": {}}', n, n, n from generate_series(2, ?::int) n`,
      [LIMITS.leasesPerNamespace],
    );
    expect((await expectStatus(leases.create(leaseOf('more')), 403, 'Forbidden')).message).to.include(
      'at most 1000 Leases',
    );
    await ok(leases.patch('large', 'merge', { spec: { holderIdentity: 'still writable' } }));
    await ok(leases.delete('large'));
    await ok(leases.create(leaseOf('more')));
  });

  it('says what it does not support or cannot store', async () => {
    const leases = leasesIn(hub.api, 'odd');
    const sentAs = (type) => ({ headers: { 'content-type': type } });
    await ok(leases.create(`\ufeff${JSON.stringify(leaseOf('lock'))}\r\n`, sentAs('text/plain')));
    for (const [call, code, words] of [
      [leases.create(leaseOf('new', {}, { finalizers: ['a/b'] })), 422, 'metadata.finalizers must be empty'],
      [leases.create(leaseOf('new', {}, { resourceVersion: '1' })), 400, 'no metadata.resourceVersion'],
      [leases.create(leaseOf('new', { holderIdentity: 'a\0' })), 400, 'NUL'],
      [leases.create('kind: Lease', sentAs('application/yaml')), 415, 'JSON or protobuf'],
      [leases.create(leaseOf('new'), { headers: PROTOBUF }), 400, 'must start with "k8s"'],
      [leases.create([]), 400, 'must be object'],
      [leases.patch('lock', 'apply', '{}', sentAs('application/apply-patch+yaml')), 415, '--server-side'],
      [leases.patch('lock', 'merge', { spec: { renewTime: 'now' } }), 400, 'After the patch, spec.renewTime'],
      [
        leases.patch('lock', 'merge', '{"spec":{"__proto__":{"a":1}}}', { query: { fieldValidation: 'Strict' } }),
        400,
        'spec.__proto__ is unknown',
      ],
      [leases.patch('lock', 'strategic-merge', { $patch: 'delete' }), 400, 'the Lease must be object'],
      [leases.patch('lock', 'json', [{ op: 'add', path: '/__proto__/a', value: 1 }]), 422, 'Operation 1'],
      [leases.patch('lock', 'json', [null]), 422, 'Operation 1'],
      [leases.patch('lock', 'json', {}), 400, 'a list'],
    ]) {
      const { status, body } = await call;
      expect([status, body.message.includes(words)], body.message).to.deep.equal([code, true]);
    }
    const other = await fetch(`${hub.url}/api/v1/namespaces/odd/events`);
    expect(await other.json()).to.include({ kind: 'Status', reason: 'NotFound' });
  });

  it('sends changes as they happen, until the token is revoked', async () => {
    const leases = leasesIn(hub.api, 'live');
    const { token, value } = await tokenFor(hub, 'live');
    const labelled = (name) => leaseOf(name, {}, { labels: { app: 'a' } });
    await ok(leases.create(labelled('before')));
    const watch = await openWatch(hub, 'live', { labelSelector: 'app=a' }, value);
    expect(await nextOf(watch)).to.equal('ADDED before');

    await ok(leasesIn(hub.api, 'elsewhere').create(labelled('foreign')));
    await ok(leases.create(leaseOf('unlabelled')));
    const lease = await ok(leases.create(labelled('lock')));
    expect(await watch()).to.deep.equal({ type: 'ADDED', object: lease });
    const taken = await ok(leases.replace(heldBy(lease, 'b')));
    expect(await watch()).to.deep.equal({ type: 'MODIFIED', object: taken });
    await ok(leases.delete('lock'));
    expect(await nextOf(watch)).to.equal('DELETED lock');
    await ok(leases.patch('before', 'merge', { metadata: { labels: null } }));
    expect(await nextOf(watch)).to.equal('DELETED before');

    await ok(hub.api.revokeToken({ path: { tokenId: token.id }, body: { reason: 'test' } }));
    await ok(leases.create(labelled('after')));
    expect([await nextOf(watch), await watch()]).to.deep.equal(['ERROR 401', undefined]);
  });

  it('resumes a watch from a list, while it remembers the deletions since', async () => {
    const leases = leasesIn(hub.api, 'resumed');
    const watch = (query) => ok(leases.list({ watch: 'true', timeoutSeconds: 1, ...query }));
    for (const name of ['idle', 'renewed', 'replaced']) await ok(leases.create(leaseOf(name)));
    const { resourceVersion } = (await ok(leases.list())).metadata;
    await ok(leases.patch('renewed', 'merge', { spec: { holderIdentity: 'a' } }));
    await ok(leases.delete('replaced'));
    for (const name of ['replaced', 'brief']) await ok(leases.create(leaseOf(name)));
    await ok(leases.delete('brief'));

    const [resumed, initial] = await Promise.all([
      watch({ resourceVersion, allowWatchBookmarks: 'true' }),
      watch({ resourceVersion, sendInitialEvents: 'true', resourceVersionMatch: 'NotOlderThan' }),
    ]);
    expect(summaryOf(resumed)).to.deep.equal(['MODIFIED renewed', 'DELETED replaced', 'ADDED replaced', 'BOOKMARK']);
    expect(summaryOf(initial)).to.deep.equal(['ADDED idle', 'ADDED renewed', 'ADDED replaced', 'BOOKMARK']);
    expect(initial.at(-1).object.metadata.annotations).to.deep.equal({ 'k8s.io/initial-events-end': 'true' });

    const tombstones = () => hub.db('coordination_leases').where({ namespace: 'resumed' }).whereNotNull('deleted_at');
    await tombstones().update({ deleted_at: new Date(0) });
    await ok(leases.delete('idle'));
    expect(await tombstones().pluck('name')).to.deep.equal(['idle']);
    for (const version of [resourceVersion, '9'.repeat(18)])
      expect(summaryOf(await watch({ resourceVersion: version }))).to.deep.equal(['ERROR 410']);
  });
});

describe('Leases on two replicas', () => {
  needs('postgres');
  let hubs;
  before(async () => {
    const storage = await ENGINES.PostgreSQL();
    hubs = [await startTestHub(storage), await startTestHub(storage)];
  });
  after(() => Promise.all(hubs?.map((hub) => hub.stop()) ?? []));
  const race = (attempt) =>
    Promise.all(Array.from({ length: 8 }, (_, index) => attempt(leasesIn(hubs[index % 2].api, 'race'), index)));

  it('let one of the candidates that read the same version win, every time', async () => {
    const winnerOf = (replies, reason) => {
      expect(replies.filter(({ body }) => body.reason === reason)).to.have.length(replies.length - 1);
      return ok(replies.find(({ status }) => status < 300));
    };
    let lease = await winnerOf(
      await race((leases, index) => leases.create(leaseOf('lock', { holderIdentity: `${index}` }))),
      'AlreadyExists',
    );
    for (let round = 0; round < 20; round++) {
      lease = await winnerOf(
        await race((leases, index) => leases.replace(heldBy(lease, `${round}-${index}`))),
        'Conflict',
      );
    }
    expect(await ok(leasesIn(hubs[0].api, 'race').get('lock'))).to.deep.equal(lease);
  });

  it('lose none of the patches that arrive together', async () => {
    await ok(leasesIn(hubs[0].api, 'race').create(leaseOf('patched')));
    await race((leases, index) =>
      ok(leases.patch('patched', 'merge', { metadata: { labels: { [`l${index}`]: '' } } })),
    );
    const { metadata } = await ok(leasesIn(hubs[1].api, 'race').get('patched'));
    expect(Object.keys(metadata.labels)).to.have.length(8);
  });

  it("limit a caller's watches", async () => {
    const filter = { namespace: 'empty', fields: [], labels: {} };
    const open = () =>
      watchLeases(hubs[0].modules.coordination, {
        watcher: 'greedy',
        filter,
        sendsInitialEvents: true,
        duration: 60,
        signal: new AbortController().signal,
      });
    const watches = Array.from({ length: LIMITS.watches }, open);
    for (const watch of watches) await watch.next();
    expect(
      await open()
        .next()
        .catch(({ status }) => status),
    ).to.equal(429);
    await watches[0].return();
    expect(summaryOf((await open().next()).value)).to.deep.equal(['BOOKMARK']);
  });

  it("show one's writes in the other's watch, which ends cleanly at shutdown", async () => {
    const watch = await openWatch(hubs[0], 'busy');
    const names = await race(
      async (_, index) => (await ok(leasesIn(hubs[1].api, 'busy').create(leaseOf(`lock-${index}`)))).metadata.name,
    );
    const events = [];
    while (events.length < names.length) events.push(await watch());
    expect(summaryOf(events)).to.have.members(names.map((name) => `ADDED ${name}`));
    await hubs[0].stop();
    expect(await watch()).to.equal(undefined);
  });
});
