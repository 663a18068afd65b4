import { expect } from 'chai';
import { makeCertificate } from '../../support/certificates.ts';
import { ENGINES, startTestHub } from '../../support/hub.ts';
import { eventually, needs } from '../../support/programs.ts';
import { expectStatus, addressOf, grpcAt, withGrpc } from '../support/grpc.ts';
import { connect, expectToCarry, newLeasedLab, openStream } from './lab.ts';

describe('tunnels with several replicas', () => {
  needs('postgres');
  let storage, east, west;
  const startReplica = (settings) => startTestHub(storage, withGrpc(settings));
  before(async () => {
    storage = await ENGINES.PostgreSQL();
    [east, west] = await Promise.all([startReplica(), startReplica()]);
  });
  after(() => Promise.all([east?.stop(), west?.stop()]));

  /** The exporter listens at the lab's replica, and each other call goes where it is told. */
  async function tunnelThrough(lab, { dial, near, far }) {
    const { forClient, forExporter } = await lab.dial(connect(dial, lab.client.identity));
    return { near: openStream(near, forClient), far: openStream(far, forExporter) };
  }
  const untilDraining = (hub) => eventually(() => hub.logs.some(({ msg }) => msg === 'waiting for open tunnels'));

  it('share one authority, although they started together', () => {
    expect(east.modules.leases.grpc.ca).to.equal(west.modules.leases.grpc.ca);
  });

  it('work whichever replica each call reaches', async () => {
    const lab = await newLeasedLab(east);
    for (let choice = 0; choice < 8; choice++) {
      const [dial, near, far] = [1, 2, 4].map((bit) => (choice & bit ? west : east));
      const ends = await tunnelThrough(lab, { dial, near, far });
      await expectToCarry(ends);
      ends.near.end();
      ends.far.end({ payload: Buffer.from('last') });
      expect(String((await ends.near.next()).payload)).to.equal('last');
      await Promise.all([expectStatus(ends.near, 'OK'), expectStatus(ends.far, 'OK')]);
    }
  });

  it('close when another replica ends the lease', async () => {
    const lab = await newLeasedLab(east);
    const ends = await tunnelThrough(lab, { dial: west, near: east, far: west });
    await expectToCarry(ends);
    await lab.client.deleteLease(lab);
    for (const end of Object.values(ends)) await expectStatus(end, 'FAILED_PRECONDITION', 'has ended');
  });

  it('drain at shutdown, while new ones go through the others', async () => {
    const certificate = await makeCertificate('of the lab');
    const leaving = await startReplica({ drain: 600, certificate });
    const lab = await newLeasedLab(east);
    const listen = connect(leaving, lab.exporter.identity).listen(lab);
    const dial = async (hub) => {
      const forClient = await connect(hub, lab.client.identity).dial(lab);
      return { near: openStream(hub, forClient), far: openStream(west, await listen.next()) };
    };
    const old = await dial(leaving);
    await expectToCarry(old);

    const stopped = leaving.stop();
    await untilDraining(leaving);
    await expectStatus(grpcAt(addressOf(leaving)).check(), 'UNAVAILABLE');
    const fresh = await dial(east);
    await expectToCarry(fresh);
    await expectToCarry(old);

    old.near.cancel();
    await stopped;
    await expectStatus(listen, 'UNAVAILABLE', 'shutting down');
    await expectToCarry(fresh);
  });

  it('are cut when the time to drain is up', async () => {
    const leaving = await startReplica({ drain: 0.2 });
    const lab = await newLeasedLab(east);
    const ends = await tunnelThrough(lab, { dial: leaving, near: leaving, far: east });
    await expectToCarry(ends);
    await leaving.stop();
    for (const end of Object.values(ends)) await expectStatus(end, 'UNAVAILABLE', 'shutting down');
    expect((await lab.client.getLease(lab)).effectiveEndTime).to.equal(undefined);
  });

  it('name a wrong --grpc-peer-address, and do not loop', async () => {
    const mistaken = await startReplica({ peerAddress: { host: '127.0.0.1', port: west.modules.leases.grpcPort } });
    const { near } = await tunnelThrough(await newLeasedLab(east), { dial: mistaken, near: east, far: mistaken });
    await expectStatus(near, 'UNAVAILABLE', '--grpc-peer-address is wrong');
    await mistaken.stop();
  });
});
