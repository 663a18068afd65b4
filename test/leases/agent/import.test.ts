import { expect } from 'chai';
import { ADMIN_TOKEN, expectProblem, ok } from '../../support/api.ts';
import { allot } from '../../support/cli.ts';
import { needsCluster } from '../../support/cluster.ts';
import { eventually } from '../../support/programs.ts';
import { inSeconds, playExporter } from '../support/labs.ts';
import { addAsOldController } from './old-lab.ts';
import { expectReason, MOCK, newClusterLab } from './site.ts';

describe('allot import jumpstarter', () => {
  needsCluster();
  let lab, hub, tokens;
  const beginTime = inSeconds(-1800).replace('.000', '');
  const run = (namespace, ...args) =>
    allot(['import', 'jumpstarter', '-n', namespace, '--kubeconfig', lab.site.cluster.kubeconfig, ...args], {
      env: { ALLOT_URL: hub.url, ALLOT_TOKEN: ADMIN_TOKEN },
    });
  const imported = async (...args) => {
    const { code, stdout, stderr } = await run(lab.namespace, ...args);
    expect(code, stdout + stderr).to.equal(0);
    return stdout;
  };
  const setStatus = (name, status) => lab.patch('leases', name, { status: { ended: false, ...status } }, 'status');

  before(async () => {
    lab = await newClusterLab({ bound: false });
    hub = lab.site.hub;
    tokens = {
      ci: await addAsOldController(lab, 'clients', 'ci'),
      stale: await addAsOldController(lab, 'clients', 'stale', { life: -60 }),
      bench: await addAsOldController(lab, 'exporters', 'bench', { labels: MOCK }),
    };
    await lab.create('clients', 'no-secret');
    await lab.create('policies', 'all', { policies: [{ priority: 5, from: [{ clientSelector: {} }] }] });
    // The holder is neither the oldest nor the first by name.
    const { metadata } = await lab.ask('waits-first');
    await eventually(() => Date.now() >= Date.parse(metadata.creationTimestamp) + 1000);
    for (const name of ['a-waits-second', 'holds', 'over']) await lab.ask(name, { duration: '1h' });
    await lab.ask('orphan', { clientRef: { name: 'deleted' } });
    await setStatus('holds', { exporterRef: { name: 'bench' }, beginTime, priority: 5 });
    await setStatus('over', { ended: true });
  });

  it('says what it would do, and changes nothing', async () => {
    const summary = await imported('--dry-run');
    expect(summary)
      .to.match(/^clients +3 +0 +0 +0 +0$/m)
      .and.match(/^leases +3 +0 +0 +0 +1$/m);
    expect(summary).to.include('Nothing has changed').and.include('leases/orphan: There is no client deleted');
    expect(summary)
      .to.match(/Expired.*clients\/stale/)
      .and.match(/No Secret.*clients\/no-secret/);
    expect(summary).to.include('Stop the old controller').and.include('grpc.lab.example:443');
    await expectProblem(hub.api.getLeaseNamespace({ path: lab.inHub.path }), 404, 'not_found');
  });

  it('takes over holders, the order of the queue, and tokens by their hash', async () => {
    await imported();
    const { status } = await lab.inHub.get('holds');
    expect(status).to.deep.include({ exporterRef: { name: 'bench' }, beginTime, priority: 5 });
    expect(Date.parse(status.expiresAt) - Date.parse(beginTime)).to.equal(3_600_000);
    for (const [index, name] of ['waits-first', 'a-waits-second'].entries())
      expect((await lab.inHub.get(name)).status.queuePosition).to.equal(index + 1);
    expect([await lab.statusFor(tokens.ci), await lab.statusFor(tokens.stale)]).to.deep.equal([200, 401]);
    const stored = await hub.db('lease_clients').where({ namespace: lab.namespace });
    expect(JSON.stringify(stored)).not.to.include(tokens.ci.split('.')[2]);
    expect(stored.map((row) => row.token_sealed)).to.deep.equal([null, null, null]);
  });

  it("can be repeated, and then takes only the old controller's last changes", async () => {
    await ok(hub.api.releaseLease({ path: lab.inHub.pathOf('a-waits-second') }));
    await setStatus('holds', { ended: true });
    await lab.patch('leases', 'holds', { metadata: { labels: { 'jumpstarter.dev/lease-ended': 'true' } } });
    await setStatus('waits-first', { exporterRef: { name: 'bench' }, beginTime: inSeconds(-5) });
    const { outcomes } = JSON.parse(await imported('-o', 'json'));
    expect(
      outcomes.filter(({ result }) => result !== 'unchanged').map(({ name, result }) => `${name} ${result}`),
    ).to.have.members(['holds removed', 'waits-first updated', 'orphan refused']);
    expectReason(await lab.inHub.get('waits-first'), 'Ready', 'Ready');
    expectReason(await lab.inHub.get('a-waits-second'), 'Ready', 'Released');
  });

  it('leaves the agent the same objects, whose Secrets it keeps unless they have expired', async () => {
    const secrets = () => Promise.all(['ci-client', 'bench-exporter'].map(lab.secret));
    const [before, { metadata }] = [await secrets(), await lab.inHub.exporter('bench')];
    await lab.bind();
    await playExporter(hub, tokens.bench);
    await lab.granted('waits-first');
    await lab.ended('a-waits-second');
    await lab.until('exporters', 'bench', ({ status }) => status.leaseRef?.name === 'waits-first');
    expect(await lab.statusFor(await lab.token('stale-client', (token) => token !== tokens.stale))).to.equal(200);
    await lab.settled();

    expect(await secrets()).to.deep.equal(before);
    expect(await lab.statusFor(tokens.ci)).to.equal(200);
    const adopted = await lab.inHub.exporter('bench');
    expect([adopted.origin, adopted.metadata.uid]).to.deep.equal(['cluster', metadata.uid]);
  });

  it('imports nothing if a policy is refused', async () => {
    const other = await newClusterLab({ bound: false });
    await other.create('clients', 'ci');
    await other.create('policies', 'bad', { exporterSelector: { matchLabels: { 'not a key': 'x' } } });
    const { code, stdout, stderr } = await run(other.namespace);
    expect(code).to.equal(1);
    expect(stdout).to.include('policies/bad: ');
    expect(stderr).to.include('Nothing was imported');
    await expectProblem(hub.api.getLeaseNamespace({ path: other.inHub.path }), 404, 'not_found');

    await other.create('clients', 'nul', { username: 'a\0b' });
    expect((await run(other.namespace)).stderr)
      .to.include('Nothing was imported')
      .and.include('NUL');
  });
});
