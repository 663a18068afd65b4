import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { TENANTS } from '../../../modules/tenants/adapters/custom-resources.ts';
import { listRecords } from '../../../modules/tenants/adapters/helm/records.ts';
import { SECRETS } from '../../../platform/adapters/kubernetes/resources.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { eventually } from '../../support/programs.ts';
import { CHART } from '../support/lab.ts';
import { homeOf, inHomeOf, overriding, reasonOf, useLab } from './suite.ts';

describe("a tenant's Helm release", () => {
  const lab = useLab();
  const name = 'released';
  const quiet = { telemetry: { enabled: false } };
  const volumeOf = (size) => ({ controlPlane: { statefulSet: { persistence: { volumeClaim: { size } } } } });
  const statuses = async (tenant) =>
    (await listRecords(lab.client, inHomeOf(tenant))).map(({ metadata }) => metadata.labels.status);

  before(async () => {
    await lab.useAgent();
    await lab.ready(name, overriding(quiet));
  });

  it('drops its old values when they become empty', async () => {
    expect(await lab.values(name)).to.deep.equal(quiet);
    await lab.edit(name, { vcluster: null });
    await lab.until(name, 'Ready');
    expect(await lab.values(name)).to.deep.equal({});
  });

  it('is put back after an upgrade by hand', async () => {
    await lab.helm('upgrade', name, CHART, '-n', homeOf(name), '--set', 'telemetry.enabled=false');
    await eventually(async () => (await statuses(name))[3] === 'deployed');
    expect(await lab.values(name)).to.deep.equal({});
  });

  it('reports a volume that cannot be resized, and recovers when the size is put back', async () => {
    await lab.edit(name, overriding(volumeOf('9Gi')));
    const failed = await lab.until(
      name,
      'Failed',
      /^The size and class of the control plane's volume cannot change.*Forbidden/,
    );
    expect(reasonOf(failed)).to.equal('ProvisioningFailed');
    await lab.edit(name, { vcluster: null });
    await lab.until(name, 'Ready');
    expect(await statuses(name)).to.have.length(5);
  });

  it('reports values that the chart refuses', async () => {
    await lab.create('misspelt', overriding({ controlplane: {} }));
    await lab.until('misspelt', 'Failed', /^Helm failed: values don't meet the specifications.*controlplane/);
    await lab.delete('misspelt');
  });

  it('is not handed to Helm while another Secret poses as one of its records', async () => {
    const metadata = {
      ...inHomeOf(name, 'copied-x-default'),
      labels: { owner: 'helm', name, version: '99', status: 'deployed' },
    };
    const runs = lab.runsFor(name).length;
    await lab.client.create(SECRETS, { metadata });
    await lab.edit(name, overriding(quiet));
    await lab.until(name, 'Failed', /Secret copied-x-default is labelled as a record/);
    expect(lab.runsFor(name)).to.have.length(runs);
    await lab.client.delete(SECRETS, metadata);
    await lab.edit(name, { vcluster: null });
    await lab.until(name, 'Ready');
  });

  it("follows the agent's values and the content of a local chart, wherever that lies", async () => {
    const folder = scratchFolder();
    const [chart, values] = [join(folder, 'chart'), join(folder, 'values.yaml')];
    cpSync(CHART, chart, { recursive: true });
    const runsWith = async (flags) => {
      const before = lab.runsFor(name).length;
      await lab.useAgent({ 'tenant-chart': chart, ...flags });
      await lab.edit(name, { displayName: String(Math.random()) });
      await lab.until(name, 'Ready');
      return lab.runsFor(name).length - before;
    };
    expect(await runsWith()).to.equal(0);
    writeFileSync(join(chart, 'templates/NOTES.txt'), 'Changed.');
    expect(await runsWith()).to.equal(1);
    writeFileSync(values, '\uFEFFtelemetry:\r\n  enabled: off\r\n');
    expect(await runsWith({ 'tenant-values': values })).to.equal(1);
    expect(await lab.values(name)).to.deep.equal(quiet);
  });

  it('says so when there is no Helm', async () => {
    await lab.useAgent({ 'tenant-helm': join(scratchFolder(), 'helm') });
    await lab.until(name, 'Failed', /Cannot run Helm: .*ENOENT.*--tenant-helm/);
  });

  it('is left alone when the Tenant names another namespace than the one it has', async () => {
    await lab.stopAgents();
    await lab.patch(TENANTS, { name }, { status: { namespace: 'where-it-was' } }, 'status');
    await lab.useAgent();
    expect(reasonOf(await lab.until(name, 'Failed', /^spec.targetNamespace cannot change/))).to.equal('InvalidSpec');
  });
});
