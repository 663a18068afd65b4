import { once } from 'node:events';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { expect } from 'chai';
import { ExporterStatus } from '../../../generated/proto/jumpstarter/v1/common.ts';
import { ADMIN_TOKEN, asNewUser, ok } from '../../support/api.ts';
import { eventually } from '../../support/programs.ts';
import { expectStatus } from '../support/grpc.ts';
import { connect, leaseOf, newLab, newLeasedLab, seconds, sharedHub, typesOf } from './lab.ts';

const inSeconds = (count) => seconds(Math.floor(Date.now() / 1000) + count);
const bare = (objects) => objects.map(({ name }) => name.split('/').at(-1));

describe('the services for jmp', () => {
  let hub;
  before(async () => (hub = await sharedHub()));

  it('show a lease from its wait to its end, and hand the exporter over through "no lease"', async () => {
    const lab = await newLab(hub);
    const { client, exporter, status, parent } = lab;
    const fields = { selector: 'rack!=b, board==mock', tags: { run: '7' }, context: { job: 'nightly' } };
    const first = await lab.create(fields, 'first');
    expect(first).to.deep.include({
      ...fields,
      name: `${parent}/leases/first`,
      selector: 'board=mock,rack notin (b)',
      client: `${parent}/clients/ci`,
      exporter: `${parent}/exporters/bench`,
      duration: seconds(600),
      effectiveEndTime: undefined,
    });
    expect(typesOf(first)).to.deep.equal(['Ready=True/Ready']);
    const assignment = { leased: true, leaseName: 'first', clientName: 'ci', context: fields.context };
    expect(await status.next()).to.deep.equal(assignment);
    await exporter.reportStatus({ status: ExporterStatus.LEASE_READY });

    const second = await lab.create({}, 'second');
    expect(typesOf(second)).to.deep.equal(['Pending=True/NotAvailable']);
    expect(second).to.include({ exporter: undefined, effectiveBeginTime: undefined, effectiveDuration: undefined });

    await client.deleteLease(first);
    await client.deleteLease(first);
    const ended = await client.getLease(first);
    expect(typesOf(ended)).to.deep.equal(['Ready=False/Released']);
    expect(ended.effectiveDuration.seconds).to.equal(ended.effectiveEndTime.seconds - first.effectiveBeginTime.seconds);
    expect(await status.next()).to.include({ leased: false });
    expect((await client.getLease(second)).exporter).to.equal(undefined);
    await exporter.reportStatus({ status: ExporterStatus.AVAILABLE });
    expect(await status.next()).to.include({ leased: true, leaseName: 'second' });
  });

  it('mark a lease that ran out as unsatisfiable, so that nobody waits for it', async () => {
    const lab = await newLab(hub);
    const lease = await lab.create({ duration: seconds(1) });
    await eventually(async () => (await lab.client.getLease(lease)).effectiveEndTime);
    const conditions = typesOf(await lab.client.getLease(lease));
    expect(conditions).to.deep.equal(['Unsatisfiable=True/Expired', 'Ready=False/Expired']);
  });

  it('filter and page lists', async () => {
    const lab = await newLab(hub);
    const { client, parent } = lab;
    for (const run of ['1', '2', '3']) await lab.create({ tags: { run } }, `run-${run}`);
    await client.deleteLease({ name: `${parent}/leases/run-1` });
    const list = async (request) => bare((await client.listLeases({ parent, ...request })).leases);
    expect(await list({})).to.deep.equal(['run-2', 'run-3']);
    expect(await list({ onlyActive: false, tagFilter: 'run in (1,3)' })).to.deep.equal(['run-1', 'run-3']);
    expect(await list({ filter: 'board=other' })).to.deep.equal([]);
    const { nextPageToken: pageToken } = await client.listLeases({ parent, pageSize: 1 });
    expect(await list({ pageToken })).to.deep.equal(['run-3']);

    await lab.join('Exporter', 'spare', { board: 'other' });
    const { exporters, nextPageToken } = await client.listExporters({ parent, filter: 'board!=mock' });
    expect([bare(exporters), nextPageToken]).to.deep.equal([['spare'], '']);
    expect(await client.getExporter(exporters[0])).to.include({ online: false, enabled: true, status: 1 });
  });

  it('let an exporter release its own lease, in both ways, and no other', async () => {
    const lab = await newLeasedLab(hub);
    const stranger = await lab.join('Exporter', 'stranger');
    await expectStatus(stranger.releaseLease({ name: 'held' }), 'FAILED_PRECONDITION', 'does not hold stranger');
    await expectStatus(lab.exporter.releaseLease({ name: 'absent' }), 'NOT_FOUND');
    await lab.exporter.releaseLease({ name: 'held' });
    await lab.exporter.releaseLease({ name: 'held' });
    expect(await lab.status.next()).to.include({ leased: false });

    await lab.exporter.reportStatus({ status: ExporterStatus.AVAILABLE });
    const next = await lab.create();
    await lab.status.next();
    await lab.exporter.reportStatus({ status: ExporterStatus.AVAILABLE, releaseLease: true });
    expect(typesOf(await lab.client.getLease(next))).to.deep.equal(['Ready=False/Released']);
  });

  describe('refuse', () => {
    let lab, other;
    before(async () => {
      lab = await newLeasedLab(hub);
      other = await lab.join('Client', 'other');
    });

    const MALFORMED = {
      'a bad selector': [{ selector: 'board in mock' }, '"board in mock" is none of'],
      'two values for one key': [{ selector: 'board=a,board=b' }, 'two values for "board"'],
      'a lease of nothing': [{ selector: '', exporterName: '' }, 'give a selector'],
      'contradictory times': [{ beginTime: inSeconds(3600), endTime: inSeconds(7200) }, 'only two of the three'],
      'a lease without a length': [{ duration: undefined }, 'Give a duration'],
      'a negative duration': [{ duration: seconds(-5) }, 'must not be negative'],
      'a time beyond the calendar': [{ beginTime: seconds(2 ** 50) }, 'begin_time must lie between'],
      'a bad tag': [{ tags: { 'a/b': 'c' } }, 'the tag "a/b"'],
      'an endless name': [{ exporterName: 'x'.repeat(254) }, 'at most 253'],
    };
    for (const [title, [fields, message]] of Object.entries(MALFORMED)) {
      it(title, () => expectStatus(lab.create(fields), 'INVALID_ARGUMENT', message));
    }

    it('a name that is taken, malformed or unknown', async () => {
      await expectStatus(lab.create({}, 'held'), 'ALREADY_EXISTS', 'held');
      await expectStatus(lab.create({}, 'a\0b'), 'INVALID_ARGUMENT', 'The name must be');
      await expectStatus(lab.client.getLease({ name: 'held' }), 'INVALID_ARGUMENT', `${lab.parent}/leases/<name>`);
      await expectStatus(lab.client.getLease({ name: '€'.repeat(100_000) }), 'INVALID_ARGUMENT', '€...');
      await expectStatus(lab.client.getLease({ name: `${lab.name}\0` }), 'NOT_FOUND');
      await expectStatus(lab.client.createLease(lab), 'INVALID_ARGUMENT', 'needs its field `lease`');
      await expectStatus(lab.client.listLeases({ ...lab, pageToken: 'made-up' }), 'INVALID_ARGUMENT');
    });

    it('without the word that would send jmp to an OIDC login', async () => {
      const { details } = await lab.client.getLease({ name: `${lab.parent}/leases/expired` }).catch((error) => error);
      expect(details)
        .to.include('There is no lease')
        .and.not.match(/expired/i);
    });

    it('a foreign namespace', async () => {
      const { client } = await newLab(hub);
      const request = { ...lab, lease: leaseOf({ name: lab.name }) };
      const methods = 'listExporters listLeases getLease createLease updateLease deleteLease rotateToken'.split(' ');
      for (const method of methods) {
        await expectStatus(client[method](request), 'PERMISSION_DENIED', `and not for ${lab.namespace}`);
      }
      await expectStatus(client.getExporter({ name: `${lab.parent}/exporters/bench` }), 'PERMISSION_DENIED');
      await expectStatus(client.dial(lab), 'NOT_FOUND');
    });

    it("another client's lease", async () => {
      const lease = leaseOf({ name: lab.name, duration: seconds(60) });
      for (const call of [() => other.updateLease({ lease }), () => other.deleteLease(lab), () => other.dial(lab)]) {
        await expectStatus(call(), 'PERMISSION_DENIED', 'belongs to the client ci');
      }
      await expectStatus(lab.create({ client: `${lab.parent}/clients/ci` }, '', other), 'PERMISSION_DENIED');
      expect(typesOf(await other.getLease(lab))).to.deep.equal(['Ready=True/Ready']);
    });

    it('a missing, unknown or mixed-up identity', async () => {
      const withHeaders = (headers) => connect(hub, lab.client.identity, headers).getLease(lab);
      await expectStatus(withHeaders({ authorization: undefined }), 'UNAUTHENTICATED', 'Send a token');
      await expectStatus(withHeaders({ authorization: `Bearer ${ADMIN_TOKEN}` }), 'UNAUTHENTICATED', 'unknown');
      await expectStatus(
        withHeaders({ 'jumpstarter-kind': undefined }),
        'INVALID_ARGUMENT',
        'jumpstarter-kind: Client',
      );
      await expectStatus(withHeaders({ 'jumpstarter-name': 'other' }), 'PERMISSION_DENIED', 'belongs to the Client ci');
      await expectStatus(withHeaders({ 'jumpstarter-namespace': 'other' }), 'PERMISSION_DENIED');
      expect(JSON.stringify(hub.logs)).to.not.include(lab.client.identity.token);
    });

    it('a call for the other kind', async () => {
      await expectStatus(lab.exporter.getLease(lab), 'PERMISSION_DENIED', 'is for Clients');
      await expectStatus(lab.exporter.dial(lab), 'PERMISSION_DENIED', 'is for Clients');
      for (const method of ['register', 'unregister', 'reportStatus', 'status', 'listen', 'releaseLease']) {
        await expectStatus(lab.client[method]({}), 'PERMISSION_DENIED', 'is for Exporters');
      }
      await expectStatus(lab.exporter.reportStatus({ status: 99 }), 'INVALID_ARGUMENT', 'no exporter status 99');
    });
  });

  it("serve REST on their port, for a Client's token and its namespace only", async () => {
    const { namespace, client, exporter } = await newLeasedLab(hub);
    const { endpoint, ca } = hub.modules.leases.grpc;
    const get = async (path, token, headers = {}) => {
      const options = { ca, agent: false, headers: { authorization: `Bearer ${token}`, ...headers } };
      const [response] = await once(https.get(`https://${endpoint}${path}`, options), 'response');
      const body = JSON.parse(await text(response));
      return [response.statusCode, body.code ?? body.metadata.name];
    };
    const [path, { token }] = [`/v1/namespaces/${namespace}/leases/held`, client.identity];
    const { cookie } = await asNewUser(hub, { role: 'admin' });
    await ok(hub.api.putLeaseNamespace({ path: { namespace: 'elsewhere' }, body: { spec: {} } }));

    expect(await get(path, token)).to.deep.equal([200, 'held']);
    expect(await get(path, ADMIN_TOKEN)).to.deep.equal([403, 'role_forbidden']);
    expect(await get(path, exporter.identity.token)).to.deep.equal([401, 'invalid_token']);
    expect(await get('/v1/namespaces/elsewhere/leases', token, { cookie })).to.deep.equal([403, 'namespace_forbidden']);
    for (const other of ['/metrics', '/v1/me', '/']) expect(await get(other, token)).to.deep.equal([404, 'not_found']);
  });
});
