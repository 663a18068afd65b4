import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { ok } from '../../support/api.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { eventually, needs } from '../../support/programs.ts';
import { ENGINES, startTestHub } from '../../support/hub.ts';
import { withGrpc } from '../support/grpc.ts';
import { exporterIs, newClient, startExporter } from '../support/jmp.ts';
import { conditionOf, newLab } from '../support/labs.ts';
import { gate, tunnelsOf } from './support.ts';

describe('jmp through the life of a lease', () => {
  needs('jmp', 'j');
  let hub, lab, bench, ci, other, journal, cleaned;
  const takeFor = async (name, spec) => {
    const body = { spec: { clientRef: { name }, exporterRef: { name: 'bench' }, duration: '1h', ...spec } };
    return ok(hub.api.createLease({ path: lab.path, body }));
  };

  before(async () => {
    // Not the shared one, since a test counts all of its tunnels.
    hub = await startTestHub(await ENGINES.embedded(), withGrpc());
    lab = newLab(hub);
    const { namespace } = lab;
    [journal, cleaned] = [join(scratchFolder(), 'journal'), gate()];
    writeFileSync(journal, '');
    const hooks = {
      beforeLease: { script: `echo "before $CLIENT_NAME" >> '${journal}'` },
      afterLease: { script: `${cleaned.wait}; echo "after $CLIENT_NAME" >> '${journal}'` },
    };
    other = await lab.addClient('other');
    ci = await newClient(hub, { namespace, name: 'ci' });
    bench = await startExporter(hub, { namespace, name: 'bench', labels: { board: 'mock' } }, { hooks });
  });
  after(async () => {
    await bench?.kill();
    await hub?.stop();
  });

  it('waits in the queue until the hook of the last holder has cleaned up', async () => {
    const first = await other.take();
    await exporterIs(hub, bench, 'LeaseReady');
    const shell = ci.start('shell', '-l', 'board=mock', '--', 'sh', '-c', `echo "use ci" >> '${journal}'`);
    const waiting = await eventually(
      async () => (await ok(other.listLeases({ path: lab.path }))).items[1],
      shell.output,
    );

    await other.release(first);
    await exporterIs(hub, bench, 'AfterLeaseHook');
    expect(conditionOf(await lab.get(waiting), 'Pending').reason).to.equal('NotReady');
    cleaned.open();
    expect(await shell.exited, shell.output()).to.equal(0);
    await lab.ended(waiting);
    await exporterIs(hub, bench, 'Available');
    expect(readFileSync(journal, 'utf8')).to.equal('before other\nafter other\nbefore ci\nuse ci\nafter ci\n');
  });

  it('fails at once on a lease whose time is up', async () => {
    const lease = await lab.ended(await takeFor('ci', { duration: '1s' }));
    const { code, stdout, stderr } = await ci.try('shell', '--lease', lease.metadata.name, '--', 'true');
    expect(code).to.not.equal(0);
    expect(stdout + stderr).to.include('Its time was up');
  });

  it('loses the device when the lease is transferred', async () => {
    const lease = await lab.granted(await takeFor('ci'));
    const transferred = gate();
    const script = `echo connected; ${transferred.wait}; j power on`;
    const shell = ci.start('shell', '--lease', lease.metadata.name, '--', 'sh', '-c', script);
    await eventually(async () => shell.stdout.includes('connected') && (await tunnelsOf(hub)) > 0, shell.output);

    await ok(hub.api.updateLease({ path: lab.pathOf(lease), body: { spec: { clientRef: { name: 'other' } } } }));
    await eventually(async () => (await tunnelsOf(hub)) === 0);
    transferred.open();
    expect(await shell.exited, shell.output()).to.not.equal(0);
    expect(shell.output()).to.include('has been transferred to another client');
    expect(bench.output()).to.not.include('power on');
    await other.release(lease);
  });

  it('is told why when the exporter has been killed', async () => {
    const lease = await lab.granted(await takeFor('ci'));
    await exporterIs(hub, bench, 'LeaseReady');
    await bench.kill();
    await lab.until(lease, ({ conditions }) => conditions[0].reason === 'ExporterOffline');
    const shell = ci.start('shell', '--lease', lease.metadata.name, '--retry-timeout', '0', '--', 'true');
    await eventually(() => shell.output().includes('The exporter bench has been offline since'), shell.output);
    await shell.kill();
  });
});
