// The same requests go to the hub and to a real kube-apiserver, which keeps the expectations honest.
import { expect } from 'chai';
import { allPages, apiAt, ok } from '../support/api.ts';
import { scratchFolder } from '../support/cleanup.ts';
import { needsCluster, startCluster } from '../support/cluster.ts';
import { onEachEngine, useHub } from '../support/hub.ts';
import { eventually, findProgram, start } from '../support/programs.ts';
import { enveloped, expectStatus, heldBy, leaseOf, leasesIn, namesIn, PROTOBUF, TABLE, tokenFor } from './fixtures.ts';

const NAMESPACE = 'default';
const OWNER = { apiVersion: 'v1', kind: 'Pod', name: 'web', uid: 'first' };

function behavesLikeKubernetes(connect) {
  let leases;
  before(async () => (leases = leasesIn(await connect(), NAMESPACE)));
  const created = (...parts) => ok(leases.create(leaseOf(...parts)));

  it('creates a Lease once, and keeps every microsecond', async () => {
    const { details } = await expectStatus(leases.get('once'), 404, 'NotFound');
    expect(details).to.deep.equal({ name: 'once', group: 'coordination.k8s.io', kind: 'leases' });

    const spec = {
      holderIdentity: 'é"\'?',
      leaseDurationSeconds: 15,
      leaseTransitions: 0,
      renewTime: '9999-12-31T23:59:59.999999Z',
    };
    const metadata = {
      labels: { app: 'a' },
      annotations: { 'Example.com/Note': 'any text' },
      ownerReferences: [OWNER],
    };
    const { status, body } = await leases.create(
      leaseOf('once', { ...spec, acquireTime: '2026-01-01T01:30:00.000001+02:00' }, metadata),
    );
    expect(status).to.equal(201);
    expect(body.spec).to.deep.equal({ ...spec, acquireTime: '2025-12-31T23:30:00.000001Z' });
    expect(body.metadata)
      .to.deep.include({ ...metadata, namespace: NAMESPACE })
      .and.to.include.keys('uid', 'resourceVersion');
    expect(body.metadata.creationTimestamp).to.match(/:\d\dZ$/);
    expect(await ok(leases.get('once'))).to.deep.equal(body);
    await expectStatus(leases.create(leaseOf('once')), 409, 'AlreadyExists');
  });

  it('takes a body without its kind, with nulls, or with a name to generate', async () => {
    const body = { metadata: { generateName: 'job-', creationTimestamp: null }, spec: { renewTime: null } };
    const lease = await ok(leases.create(body));
    expect(lease.metadata.name).to.match(/^job-\w{5}$/);
    expect(lease).to.deep.include({ kind: 'Lease', spec: {} });
  });

  it('replaces only the version that was read', async () => {
    const first = await created('swap', { holderIdentity: 'a' });
    const second = await ok(leases.replace(heldBy(first, 'b')));
    expect(second.metadata.resourceVersion).to.not.equal(first.metadata.resourceVersion);
    await expectStatus(leases.replace(heldBy(first, 'c')), 409, 'Conflict');
    await expectStatus(
      leases.replace({ ...second, metadata: { ...second.metadata, uid: 'another' } }),
      409,
      'Conflict',
    );
    const { details } = await expectStatus(leases.replace(leaseOf('swap')), 422, 'Invalid');
    expect(details.causes[0].field).to.equal('metadata.resourceVersion');
    expect(await ok(leases.replace(second))).to.deep.equal(second);
  });

  it('creates on PUT, but does not bring back a deleted Lease', async () => {
    const { status, body } = await leases.replace(leaseOf('put'));
    expect(status).to.equal(201);
    await ok(leases.delete('put'));
    await expectStatus(leases.replace(body), 409, 'Conflict');
    expect((await created('put')).metadata.uid).to.not.equal(body.metadata.uid);
  });

  for (const [what, body, code, field] of [
    ['no name', leaseOf(undefined), 422, 'metadata.name'],
    ['a bad name', leaseOf('Bad_Name'), 422, 'metadata.name'],
    ['a long name', leaseOf('a'.repeat(254)), 422, 'metadata.name'],
    ['a duration of 0', leaseOf('bad', { leaseDurationSeconds: 0 }), 422, 'spec.leaseDurationSeconds'],
    ['negative transitions', leaseOf('bad', { leaseTransitions: -1 }), 422, 'spec.leaseTransitions'],
    ['a bad label key', leaseOf('bad', {}, { labels: { 'a b': 'c' } }), 422, 'metadata.labels'],
    ['a bad label value', leaseOf('bad', {}, { labels: { a: 'b c' } }), 422, 'metadata.labels'],
    ['a bad annotation key', leaseOf('bad', {}, { annotations: { '': 'c' } }), 422, 'metadata.annotations'],
    ['a duration beyond 32 bits', leaseOf('bad', { leaseDurationSeconds: 2 ** 31 }), 400],
    ['a number for a holder', leaseOf('bad', { holderIdentity: 1 }), 400],
    ['whole seconds', leaseOf('bad', { renewTime: '2026-01-01T00:00:00Z' }), 400],
    ['milliseconds', leaseOf('bad', { renewTime: '2026-01-01T00:00:00.000Z' }), 400],
    ['nanoseconds', leaseOf('bad', { renewTime: '2026-01-01T00:00:00.000000000Z' }), 400],
    ['February 30', leaseOf('bad', { acquireTime: '2026-02-30T00:00:00.000000Z' }), 400],
    ['another namespace', leaseOf('bad', {}, { namespace: 'other' }), 400],
    ['another kind', { ...leaseOf('bad'), kind: 'Pod' }, 400],
    ['broken JSON', '{"metadata":', 400],
  ]) {
    it(`answers ${code} to ${what}`, async () => {
      const { details } = await expectStatus(leases.create(body), code, code === 400 ? 'BadRequest' : 'Invalid');
      expect(details?.causes?.[0].field).to.equal(field);
    });
  }

  it("refuses a name that is not the URL's", async () => {
    await expectStatus(
      leases.replace(leaseOf('one'), { path: { namespace: NAMESPACE, name: 'two' } }),
      400,
      'BadRequest',
    );
  });

  it('drops an unknown field, unless it is to be strict', async () => {
    const typo = leaseOf('typo', { holder: 'a' });
    const { message } = await expectStatus(
      leases.create(typo, { query: { fieldValidation: 'Strict' } }),
      400,
      'BadRequest',
    );
    expect(message).to.include('spec.holder');
    expect((await ok(leases.create(typo))).spec).to.deep.equal({});
  });

  it('deletes only while the preconditions hold, in JSON and in protobuf', async () => {
    const { uid, resourceVersion } = (await created('gone')).metadata;
    await expectStatus(leases.delete('gone', { preconditions: { uid: 'another' } }), 409, 'Conflict');
    const options = (version) =>
      enveloped('DeleteOptions', [
        [
          2,
          [
            [1, uid],
            [2, version],
          ],
        ],
      ]);
    await expectStatus(leases.delete('gone', options('1'), { headers: PROTOBUF }), 409, 'Conflict');
    const deleted = await ok(leases.delete('gone', options(resourceVersion), { headers: PROTOBUF }));
    expect(deleted).to.deep.include({
      status: 'Success',
      details: { name: 'gone', group: 'coordination.k8s.io', kind: 'leases', uid },
    });
    await expectStatus(leases.delete('gone'), 404, 'NotFound');
  });

  it('reads a Lease from protobuf', async () => {
    const owner = [
      [1, 'Pod'],
      [3, 'web'],
      [4, 'first'],
      [5, 'v1'],
      [6, true],
    ];
    const metadata = [
      [1, 'binary'],
      [2, ''],
      [5, ''],
      [6, ''],
      [8, []],
      [
        11,
        [
          [1, 'app'],
          [2, 'b'],
        ],
      ],
      [13, owner],
    ];
    const spec = [
      [1, 'a'],
      [2, 15],
      [
        4,
        [
          [1, 1769860800],
          [2, 123456789],
        ],
      ],
      [5, 0],
    ];
    const lease = await ok(
      leases.create(
        enveloped('Lease', [
          [1, metadata],
          [2, spec],
        ]),
        { headers: PROTOBUF },
      ),
    );
    expect(lease.metadata).to.deep.include({ labels: { app: 'b' }, ownerReferences: [{ ...OWNER, controller: true }] });
    expect(lease.spec).to.deep.equal({
      holderIdentity: 'a',
      leaseDurationSeconds: 15,
      renewTime: '2026-01-31T12:00:00.123456Z',
      leaseTransitions: 0,
    });
  });

  it('stores nothing in a dry run', async () => {
    const dryRun = { query: { dryRun: 'All' } };
    await ok(leases.create(leaseOf('dry'), dryRun));
    const lease = await created('dry');
    await expectStatus(leases.create(leaseOf('dry'), dryRun), 409, 'AlreadyExists');
    expect((await ok(leases.replace(heldBy(lease, 'a'), dryRun))).spec.holderIdentity).to.equal('a');
    await ok(leases.patch('dry', 'merge', { spec: { holderIdentity: 'b' } }, dryRun));
    await ok(leases.delete('dry', { dryRun: ['All'] }));
    expect(await ok(leases.get('dry'))).to.deep.equal(lease);
  });

  it('applies the three kinds of patch', async () => {
    const first = await created(
      'patch',
      { holderIdentity: 'a' },
      { labels: { a: '1', b: '2' }, ownerReferences: [OWNER] },
    );
    const patch = (type, body) => leases.patch('patch', type, body);
    const metadataAfter = async (type, metadata) => (await ok(patch(type, { metadata }))).metadata;
    const second = { ...OWNER, uid: 'second' };

    expect((await metadataAfter('merge', { labels: { a: null, c: '3' } })).labels).to.deep.equal({ b: '2', c: '3' });
    expect((await metadataAfter('strategic-merge', { labels: { $patch: 'replace', d: '4' } })).labels).to.deep.equal({
      d: '4',
    });
    expect(
      (await metadataAfter('strategic-merge', { ownerReferences: [second] })).ownerReferences,
    ).to.have.deep.members([OWNER, second]);
    const removal = { ownerReferences: [{ $patch: 'delete', uid: 'first' }] };
    expect((await metadataAfter('strategic-merge', removal)).ownerReferences).to.deep.equal([second]);

    const takeOver = [
      { op: 'test', path: '/spec/holderIdentity', value: 'a' },
      { op: 'replace', path: '/spec/holderIdentity', value: 'b' },
    ];
    expect((await ok(patch('json', takeOver))).spec).to.deep.equal({ holderIdentity: 'b' });
    await expectStatus(patch('json', takeOver), 422, 'Invalid');
    await expectStatus(
      patch('merge', { metadata: { resourceVersion: first.metadata.resourceVersion } }),
      409,
      'Conflict',
    );
    await expectStatus(patch('merge', { spec: { leaseDurationSeconds: 0 } }), 422, 'Invalid');
    await expectStatus(patch('merge', { metadata: { name: 'another' } }), 400, 'BadRequest');
    await expectStatus(patch('unknown', {}), 415, 'UnsupportedMediaType');
    await expectStatus(leases.patch('missing', 'merge', {}), 404, 'NotFound');
  });

  it('lists by label and by name, in pages and as a table', async () => {
    for (const [name, tier] of Object.entries({ 'list-c': 'web', 'list-a': 'web', 'list-b': 'db' }))
      await created(name, { holderIdentity: tier }, { labels: { tier } });
    const names = async (query) => namesIn(await ok(leases.list(query)));
    expect(await names({ labelSelector: 'tier=web' })).to.deep.equal(['list-a', 'list-c']);
    expect(await names({ labelSelector: 'tier,tier notin (web)' })).to.deep.equal(['list-b']);
    expect(await names({ labelSelector: 'tier', fieldSelector: 'metadata.name!=list-a', limit: 0 })).to.deep.equal([
      'list-b',
      'list-c',
    ]);
    expect(await names({ fieldSelector: 'metadata.name==list-a' })).to.deep.equal(['list-a']);
    await expectStatus(leases.list({ labelSelector: 'tier in (' }), 400, 'BadRequest');
    await expectStatus(leases.list({ fieldSelector: 'spec.holderIdentity=a' }), 400, 'BadRequest');

    const page = async ({ query }) => {
      const { status, body } = await leases.list(query);
      return { status, body: { items: body.items, continue: body.metadata.continue } };
    };
    const items = await allPages(page, { query: { labelSelector: 'tier', limit: 2 } });
    expect(namesIn({ items })).to.deep.equal(['list-a', 'list-b', 'list-c']);

    const table = await ok(leases.list({ labelSelector: 'tier=db' }, { headers: TABLE }));
    expect(table.columnDefinitions.slice(0, 3).map(({ name }) => name)).to.deep.equal(['Name', 'Holder', 'Age']);
    expect(table.rows.map(({ cells }) => cells.slice(0, 2))).to.deep.equal([['list-b', 'db']]);
  });
}

onEachEngine('coordination Leases', (newStorage) => {
  const hub = useHub(newStorage);
  behavesLikeKubernetes(async () => hub.as((await tokenFor(hub, NAMESPACE)).value));
});

describe('coordination Leases (kube-apiserver)', () => {
  needsCluster();
  let cluster, proxy;
  after(() => Promise.all([proxy?.stop(), cluster?.stop()]));
  behavesLikeKubernetes(async () => {
    cluster = await startCluster({ controllers: false });
    proxy = start(findProgram('kubectl'), [
      'proxy',
      '--port=0',
      `--kubeconfig=${cluster.kubeconfig}`,
      `--cache-dir=${scratchFolder()}`,
    ]);
    const [address] = await eventually(() => /127\.0\.0\.1:\d+(?=\n)/.exec(proxy.stdout));
    return apiAt(`http://${address}`, null, {}, () => undefined);
  });
});
