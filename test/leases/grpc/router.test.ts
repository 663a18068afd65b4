import { createHash, randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { ExporterStatus } from '../../../generated/proto/jumpstarter/v1/common.ts';
import { FrameType } from '../../../generated/proto/jumpstarter/v1/router.ts';
import { MOST_TUNNELS } from '../../../modules/leases/domain/tunnels.ts';
import { ok } from '../../support/api.ts';
import { eventually } from '../../support/programs.ts';
import { expectStatus } from '../support/grpc.ts';
import { connect, expectToCarry, leaseOf, newLab, newLeasedLab, openStream, seconds, sharedHub } from './lab.ts';

describe('the router', () => {
  let hub;
  before(async () => (hub = await sharedHub()));

  it('keeps what is sent before the peer arrives, and lets one direction go on after the other has ended', async () => {
    const { forClient, forExporter } = await (await newLeasedLab(hub)).dial();
    expect(forClient.routerEndpoint).to.equal(hub.modules.leases.grpc.endpoint);
    const near = openStream(hub, forClient);
    near.write({ payload: Buffer.from('early') });
    await new Promise((resolve) => near.write({ frameType: FrameType.GOAWAY }, resolve));
    near.end();

    const far = openStream(hub, forExporter);
    expect(String((await far.next()).payload)).to.equal('early');
    expect((await far.next()).frameType).to.equal(FrameType.GOAWAY);
    far.end({ payload: Buffer.from('late') });
    expect(String((await near.next()).payload)).to.equal('late');
    await Promise.all([expectStatus(near, 'OK'), expectStatus(far, 'OK')]);
  });

  it('slows a sender down to its receiver, and loses nothing', async () => {
    const { near, far } = await (await newLeasedLab(hub)).tunnel();
    const [sent, received] = [createHash('sha1'), createHash('sha1')];
    const total = 512;
    let taken = 0;
    const sending = (async () => {
      for (; taken < total; taken++) {
        const payload = randomBytes(65_536);
        sent.update(payload);
        await new Promise((resolve) => near.write({ payload }, resolve));
      }
    })();
    // On a slow machine this only looks too early. Without backpressure it would see all 32 MiB go.
    for (let before = -1; before < taken; await sleep(300)) before = taken;
    expect(taken).to.be.below(total / 4);

    for (let count = 0; count < total; count++) received.update((await far.next()).payload);
    await sending;
    expect(received.digest('hex')).to.equal(sent.digest('hex'));
  });

  it('admits one stream with each token, and none without', async () => {
    const { forClient, forExporter } = await (await newLeasedLab(hub)).dial();
    const ends = { near: openStream(hub, forClient), far: openStream(hub, forExporter) };
    await expectToCarry(ends);
    await expectStatus(openStream(hub, forClient), 'UNAUTHENTICATED', 'used already');
    await expectStatus(openStream(hub, { routerToken: 'something-else' }), 'UNAUTHENTICATED', 'not a router token');
    await expectToCarry(ends);

    ends.near.cancel();
    await expectStatus(ends.far, 'CANCELLED', 'The client has closed the tunnel');
    await expectStatus(openStream(hub, forClient), 'UNAUTHENTICATED', 'has closed');
    expect(JSON.stringify(hub.logs)).to.not.include(forClient.routerToken);
  });

  it('limits the tunnels that wait for a peer', async () => {
    const lab = await newLeasedLab(hub);
    for (let count = 0; count < MOST_TUNNELS.unpairedPerLease; count++) await lab.dial();
    await expectStatus(lab.client.dial(lab), 'RESOURCE_EXHAUSTED', 'still wait for a peer');
    expect(await (await fetch(`${hub.url}/metrics`)).text()).to.match(/^allot_tunnels\{state="unpaired"\} [1-9]\d/m);
  });

  describe('closes a tunnel', () => {
    const expectClosed = ({ near, far }, code, text) =>
      Promise.all([expectStatus(near, code, text), expectStatus(far, code, text)]);

    it('when the lease is released', async () => {
      const lab = await newLeasedLab(hub);
      const ends = await lab.tunnel();
      await lab.client.deleteLease(lab);
      await expectClosed(ends, 'FAILED_PRECONDITION', 'has ended');
    });

    it('when the lease runs out', async () => {
      const lab = await newLeasedLab(hub);
      const ends = await lab.tunnel();
      await lab.client.updateLease({ lease: leaseOf({ name: lab.name, duration: seconds(1) }) });
      await expectClosed(ends, 'FAILED_PRECONDITION', 'has ended');
    });

    it('of the old owner when the lease is transferred', async () => {
      const lab = await newLeasedLab(hub);
      const [ends, heir] = [await lab.tunnel(), await lab.join('Client', 'heir')];
      await lab.client.updateLease({ lease: leaseOf({ name: lab.name, client: `${lab.parent}/clients/heir` }) });
      await expectClosed(ends, 'PERMISSION_DENIED');
      await expectStatus(lab.client.dial(lab), 'PERMISSION_DENIED', 'ermission denied');
      await lab.tunnel(heir);
    });

    it('of a client who no longer shares the lease, and no other', async () => {
      const lab = await newLeasedLab(hub);
      const guest = await lab.join('Client', 'guest');
      const lease = leaseOf({ name: lab.name });
      const shared = await lab.client.updateLease({ lease, addSharedWith: ['guest'] });
      expect([shared.sharedWith, shared.effectiveSharedWith]).to.deep.equal([['guest'], ['guest']]);
      const [owners, guests] = [await lab.tunnel(), await lab.tunnel(guest)];
      await lab.client.updateLease({ lease, removeSharedWith: ['guest'] });
      await expectClosed(guests, 'PERMISSION_DENIED');
      await expectToCarry(owners);
    });

    it("when the client's token is rotated", async () => {
      const lab = await newLeasedLab(hub);
      const ends = await lab.tunnel();
      const { token } = await lab.client.rotateToken(lab);
      await expectClosed(ends, 'UNAUTHENTICATED', 'was replaced');
      await expectStatus(lab.client.getLease(lab), 'UNAUTHENTICATED');
      await lab.tunnel(connect(hub, { ...lab.client.identity, token }));
    });

    it("and the exporter's streams when its token is rotated", async () => {
      const lab = await newLeasedLab(hub);
      const ends = await lab.tunnel();
      await ok(hub.api.issueExporterCredential({ path: { namespace: lab.namespace, name: 'bench' } }));
      await expectClosed(ends, 'UNAUTHENTICATED', 'was replaced');
      await expectClosed({ near: lab.status, far: lab.listen() }, 'UNAUTHENTICATED', 'was replaced');
    });
  });

  it('ends the Status stream of a deleted exporter', async () => {
    const { namespace, status } = await newLab(hub);
    await ok(hub.api.deleteExporter({ path: { namespace, name: 'bench' } }));
    await expectStatus(status, 'UNAUTHENTICATED');
  });

  it('counts as use of the lease for as long as a tunnel is open', async () => {
    const { namespace, tunnel } = await newLeasedLab(hub);
    await ok(hub.api.putLeaseNamespace({ path: { namespace }, body: { spec: { idleTimeout: '1h' } } }));
    const openUses = () => [...hub.modules.leases.uses].filter((use) => use.namespace === namespace && !use.isOver);
    const { near } = await tunnel();
    expect(openUses()).to.have.length(1);
    near.cancel();
    await eventually(async () => (await hub.db('device_leases').where({ namespace }).first()).active_at);
    expect(openUses()).to.have.length(0);
  });

  describe('Dial', () => {
    it('waits for an exporter that is not ready or not listening yet', async () => {
      const lab = await newLab(hub);
      const leaseName = 'early';
      await lab.create({}, leaseName);
      const dialled = lab.client.dial({ leaseName });
      await lab.status.next();
      await lab.exporter.reportStatus({ status: ExporterStatus.LEASE_READY });
      await eventually(async () => (await hub.db('tunnel_offers')).length);
      const forExporter = await lab.exporter.listen({ leaseName }).next();
      await expectToCarry({ near: openStream(hub, await dialled), far: openStream(hub, forExporter) });
    });

    it('reaches the newest Listen', async () => {
      const lab = await newLeasedLab(hub);
      await lab.tunnel();
      const newer = lab.exporter.listen(lab);
      await expectStatus(lab.listen(), 'ABORTED', 'another Listen');
      await lab.client.dial(lab);
      expect((await newer.next()).routerToken).to.be.a('string');
    });

    it('says why it cannot connect', async () => {
      const lab = await newLeasedLab(hub);
      await lab.create({}, 'waiting');
      await expectStatus(lab.client.dial({ leaseName: 'absent' }), 'NOT_FOUND', 'absent');
      await expectStatus(lab.client.dial({ leaseName: 'waiting' }), 'FAILED_PRECONDITION');
      await expectStatus(lab.exporter.listen({ leaseName: 'waiting' }), 'FAILED_PRECONDITION');
      await lab.exporter.reportStatus({ status: ExporterStatus.BEFORE_LEASE_HOOK_FAILED, message: 'no power' });
      await expectStatus(lab.client.dial(lab), 'FAILED_PRECONDITION', 'no power');
      await lab.client.deleteLease(lab);
      await expectStatus(lab.client.dial(lab), 'FAILED_PRECONDITION', 'has ended');
    });
  });
});
