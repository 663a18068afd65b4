import { expect } from 'chai';
import { ok } from '../../support/api.ts';
import { needsCluster } from '../../support/cluster.ts';
import { newDataDir } from '../../support/hub.ts';
import { playExporter } from '../support/labs.ts';
import { CLUSTER, expectReason, newClusterLab } from './site.ts';

describe('Leases in a cluster: recovery', () => {
  needsCluster();
  let lab, site;
  const change = (name, body) => ok(site.hub.api.updateLease({ path: lab.inHub.pathOf(name), body }));
  beforeEach(async () => {
    lab = await newClusterLab();
    site = lab.site;
  });
  afterEach(() => (site.proxy.fault = undefined));

  it('converges when every write is first lost, and then made without an answer', async () => {
    const tries = new Map();
    site.proxy.fault = ({ request, response }) => {
      if (request.method === 'GET' || !request.url.includes(lab.namespace)) return false;
      const key = `${request.method} ${request.url}`;
      tries.set(key, (tries.get(key) ?? 0) + 1);
      if (tries.get(key) === 1) return Boolean(response.writeHead(500).end());
      if (tries.get(key) === 2) response.writeHead = () => response.destroy();
      return false;
    };
    const [token] = await Promise.all([lab.addClient('ci'), lab.addExporter('bench')]);
    await lab.ask('job');
    await lab.granted('job');
    await change('job', { spec: { release: true } });
    await lab.ended('job');
    expect(await lab.token('ci-client')).to.equal(token);
    expect(await lab.statusFor(token)).to.equal(200);
    expect(tries.size).to.be.above(5);
  });

  it('merges what changed on both sides while the agent was dead', async () => {
    await Promise.all([lab.addClient('ci'), lab.addExporter('bench'), lab.addClient('dev')]);
    const leaving = await lab.addClient('leaving');
    await lab.ask('job');
    await lab.granted('job');
    await lab.ask('withdrawn');
    await lab.until('leases', 'withdrawn', ({ status }) => status);

    await site.killAgent();
    await change('job', { spec: { duration: '45m' } });
    await lab.patch('leases', 'job', { spec: { sharedWith: ['dev'] } });
    await lab.delete('leases', 'withdrawn');
    await lab.delete('clients', 'leaving');
    await site.startAgent();

    await lab.until('leases', 'job', ({ spec, status }) => spec.duration === '45m0s' && status.sharedWith);
    expect((await lab.inHub.get('job')).spec).to.deep.include({ duration: '45m0s', sharedWith: ['dev'] });
    await Promise.all([lab.gone('leases', 'withdrawn'), lab.gone('clients', 'leaving')]);
    expectReason(await lab.inHub.get('withdrawn'), 'Ready', 'Released');
    expect(await lab.statusFor(leaving)).to.equal(401);
  });

  it('holds a deletion while the hub is down, and catches up', async () => {
    const [, { token }] = await Promise.all([lab.addClient('ci'), lab.addExporter('bench')]);
    await lab.ask('first');
    await lab.granted('first');

    await site.hub.stop();
    await lab.delete('leases', 'first');
    await lab.ask('second');
    await lab.until('leases', 'second', ({ metadata }) => metadata.finalizers);
    expect((await lab.get('leases', 'first')).metadata).to.have.property('deletionTimestamp');

    await site.startHub();
    await playExporter(site.hub, token);
    await lab.gone('leases', 'first');
    await lab.granted('second');
  });

  it('gives a new database the tokens and the holders, and deletes nothing until that is confirmed', async () => {
    const [token] = await Promise.all([
      lab.addClient('ci'),
      lab.addExporter('bench'),
      lab.inHub.addClient('of-the-hub'),
    ]);
    await lab.ask('job');
    const { status } = await lab.granted('job');
    await lab.token('of-the-hub-client');

    await Promise.all([site.killAgent(), site.hub.stop()]);
    site.dataDir = await newDataDir();
    await site.startHub();
    // Test databases are copies of one template.
    await site.hub.db.raw('update epoch set id = default');
    await site.register();
    await lab.bind();
    await site.startAgent();
    await site.agent.said('nothing is deleted until an admin confirms');
    expect((await lab.inHub.granted('job')).status).to.deep.include({
      beginTime: status.beginTime,
      expiresAt: status.expiresAt,
    });
    expect(await lab.statusFor(token)).to.equal(200);
    await lab.settled();
    expect(await lab.get('clients', 'of-the-hub')).not.to.equal(undefined);

    await ok(site.hub.api.confirmClusterEpoch({ path: { cluster: CLUSTER }, body: { reason: 'a new hub' } }));
    await lab.gone('clients', 'of-the-hub');
    expect(await lab.token('ci-client')).to.equal(token);
  });
});
