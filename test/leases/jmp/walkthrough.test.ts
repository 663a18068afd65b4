import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'yaml';
import { scratchFolder } from '../../support/cleanup.ts';
import { eventually, needs } from '../../support/programs.ts';
import { sharedHub } from '../grpc/lab.ts';
import { enrol, exporterIs, runJmp, startExporter } from '../support/jmp.ts';

describe("Jumpstarter's mock-power walkthrough", () => {
  needs('jmp', 'j');
  let hub, bench, lease;
  const env = {};
  const jmp = async (line) => {
    const { code, stdout, stderr } = await runJmp(line.split(' '), { env });
    expect(code, stdout + stderr).to.equal(0);
    return stdout;
  };

  before(async () => {
    hub = await sharedHub();
    env.JMP_CLIENT_CONFIG_HOME = scratchFolder();
    const { token, endpoint } = await enrol(hub, 'Client', { name: 'ci' });
    const flags = '--allow= --unsafe --insecure-tls --nointeractive';
    [bench] = await Promise.all([
      startExporter(hub, { name: 'bench', labels: { board: 'mock' } }),
      jmp(`config client create ci --namespace lab --name ci -e ${endpoint} -t ${token} ${flags}`).then(() =>
        jmp('config client use ci'),
      ),
    ]);
  });
  after(() => bench?.kill());

  it('lists the exporter and leases it', async () => {
    expect(await jmp('get exporters --with online,status')).to.match(/bench +yes +AVAILABLE +board=mock/i);
    lease = (await jmp('create lease -l board=mock --duration 10m --tag run=7 -o name')).trim();
    await exporterIs(hub, bench, 'LeaseReady');
  });

  it('calls the driver through the router', async () => {
    const [, readings] = await Promise.all(
      ['on', 'read'].map((verb) => jmp(`shell --lease ${lease} -- j power ${verb}`)),
    );
    expect(readings).to.match(/0\.0 V.*0\.0 A[^]*5\.0 V.*2\.0 A/);
    await eventually(() => bench.output().includes('power on'), bench.output);
  });

  it('extends, finds and releases the lease', async () => {
    await jmp(`update lease ${lease} --duration 20m`);
    const { leases } = JSON.parse(await jmp('get leases --tag-filter run=7 -o json'));
    expect(leases).to.have.length(1);
    expect(leases[0]).to.deep.include({ name: lease, client: 'ci', exporter: 'bench', duration: 1200 });
    await jmp(`delete leases ${lease}`);
    await exporterIs(hub, bench, 'Available');
  });

  it('acquires and releases around one command', async () => {
    await jmp('shell -l board=mock --duration 2m -- j power off');
    await eventually(() => bench.output().includes('power off'), bench.output);
    const { body } = await hub.api.listLeases({ path: { namespace: 'lab' }, query: { state: 'all' } });
    expect(body.items.map(({ status }) => status.conditions.at(-1).reason)).to.deep.equal(['Released', 'Released']);
  });

  it('rotates its token, and the old one stops working', async () => {
    const tokenInFile = () => parse(readFileSync(join(env.JMP_CLIENT_CONFIG_HOME, 'clients/ci.yaml'), 'utf8')).token;
    const statusWith = async (token) => (await hub.as(token).listLeases({ path: { namespace: 'lab' } })).status;
    const old = tokenInFile();
    await jmp('auth rotate');
    expect([await statusWith(old), await statusWith(tokenInFile())]).to.deep.equal([401, 200]);
  });

  it('shows the exporter as offline once it is stopped', async () => {
    await bench.stop('SIGTERM');
    await exporterIs(hub, bench, 'Offline');
  });
});
