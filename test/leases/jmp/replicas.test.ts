import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { expect } from 'chai';
import { ok } from '../../support/api.ts';
import { atTheEnd } from '../../support/cleanup.ts';
import { ENGINES, startTestHub } from '../../support/hub.ts';
import { eventually, needs } from '../../support/programs.ts';
import { exporterIs, newClient, startExporter, withGrpc } from '../support/jmp.ts';
import { gate, tunnelsOf } from './support.ts';

/** Gives each connection to the next replica, as a Kubernetes Service might. */
async function startBalancer() {
  const balancer = { replicas: [] };
  let turn = 0;
  const server = createServer((front) => {
    const replica = balancer.replicas[turn++ % balancer.replicas.length];
    if (!replica) return front.destroy();
    const back = connect(replica.modules.leases.grpcPort, '127.0.0.1');
    for (const [from, to] of [
      [front, back],
      [back, front],
    ]) {
      from
        .setNoDelay()
        .on('error', () => to.destroy())
        .pipe(to);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atTheEnd(() => server.close());
  return Object.assign(balancer, { address: { host: '127.0.0.1', port: server.address().port } });
}

describe('jmp with replicas behind one address', () => {
  needs('jmp', 'j', 'postgres');
  const path = { namespace: 'lab', name: 'long' };
  let storage, balancer, bench, ci;
  const startReplica = () => startTestHub(storage, withGrpc({ advertise: balancer.address, drain: 600 }));

  before(async () => {
    [storage, balancer] = await Promise.all([ENGINES.PostgreSQL(), startBalancer()]);
    balancer.replicas = await Promise.all([startReplica(), startReplica()]);
    const [hub] = balancer.replicas;
    // It learns what to trust from one replica, and must then accept the other.
    ci = await newClient(hub, { name: 'ci' }, { tls: { insecure: true } });
    bench = await startExporter(hub, { name: 'bench' });
    const spec = { clientRef: { name: 'ci' }, exporterRef: { name: 'bench' }, duration: '1h' };
    await ok(hub.api.createLease({ path, body: { metadata: { name: 'long' }, spec } }));
  });
  after(() => bench?.kill());

  it('keeps a shell working through a rolling update', async () => {
    const [old, updated] = [balancer.replicas, gate()];
    const shell = ci.start('shell', '--lease', 'long', '--', 'sh', '-c', `j power on; ${updated.wait}; j power off`);
    try {
      await eventually(() => bench.output().includes('power on'), shell.output);
      await eventually(async () => (await tunnelsOf(old[0])) + (await tunnelsOf(old[1])) > 0);

      balancer.replicas = [await startReplica()];
      const stopped = Promise.all(old.map((replica) => replica.stop()));
      await eventually(() => old.some(({ logs }) => logs.some(({ msg }) => msg === 'waiting for open tunnels')));
      updated.open();
      expect(await shell.exited, shell.output()).to.equal(0);
      await eventually(() => bench.output().includes('power off'), bench.output);
      await stopped;
    } finally {
      await shell.kill();
    }
  });

  it('finds its lease and its exporter again after an outage', async () => {
    const attempts = () => bench.output().split('Registering exporter').length;
    const before = attempts();
    await balancer.replicas.pop().stop();
    // By default `jmp run` would have given up at five.
    await eventually(() => attempts() > before + 5, bench.output);

    const hub = await startReplica();
    balancer.replicas = [hub];
    await exporterIs(hub, bench, 'LeaseReady');
    expect(await ci.jmp('shell', '--lease', 'long', '--', 'j', 'power', 'read')).to.include('5.0 V');
  });
});
