import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'yaml';
import { adminOf } from '../../apps/cli/support.ts';
import { ok } from '../../support/api.ts';
import { eventually, needs } from '../../support/programs.ts';
import { addCluster, addTeam, inSeconds, unique, useSharedHub } from './fixtures.ts';

describe('allot tenant', () => {
  needs('postgres', 'script');
  const hub = useSharedHub('PostgreSQL');
  let admin, cluster, name;
  before(() => (admin = adminOf(hub)));
  beforeEach(async () => ([cluster, name] = [await addCluster(hub), unique('cli')]));

  it('creates with every flag, warns of a small quota, and lists', async () => {
    const { id } = await addTeam(hub);
    writeFileSync(join(admin.folder, 'values.yaml'), '\ufefftelemetry:\r\n  enabled: off\r\n');
    const flags =
      '--cpu 1 --owner bob --display-name Atlas --kubernetes-version v1.32.1 --chart-version 0.35.2 --values values.yaml';
    const { stdout, stderr } = await admin.ok(
      `tenant create ${name} --cluster ${cluster.name} --team ${id} ${flags} --protect -o yaml`,
    );
    expect(parse(stdout).spec).to.deep.equal({
      ...{ owner: 'bob', team: id, displayName: 'Atlas', resources: { cpu: '1' }, deletionProtection: true },
      vcluster: { kubernetesVersion: 'v1.32.1', version: '0.35.2', valuesOverrides: { telemetry: { enabled: false } } },
    });
    expect(stderr).to.include('control plane alone needs cpu 2');
    const table = (await admin.ok(`tenant list --team ${id}`)).stdout.trimEnd().split('\n');
    expect(table.map((line) => line.split(/ {2,}/))[1]).to.deep.equal([
      name,
      cluster.name,
      id,
      'bob',
      'Pending',
      '1',
      '-',
      '-',
      'never (protected)',
      'hub',
    ]);
    expect((await admin.ok(`tenant budget ${id} --cpu 8`)).stdout).to.include('1 of 8');
  });

  it('extends from the present expiry, and asks which cluster where a name is in two', async () => {
    const { expiresAt } = (await ok(cluster.create(hub.api, name, { expiresAt: inSeconds(1e6) }))).spec;
    const { spec } = await admin.json(`tenant extend ${name} --by 7d`);
    expect(Date.parse(spec.expiresAt) - Date.parse(expiresAt)).to.equal(7 * 86_400_000);
    await ok((await addCluster(hub)).create(hub.api, name));
    await admin.refused(2, `tenant extend ${name} --forever`, 'Add --cluster');
    expect((await admin.json(`tenant extend ${name} --forever --cluster ${cluster.name}`)).spec).to.not.have.property(
      'expiresAt',
    );
  });

  it('stops waiting at a failure of the new spec, and when the time is up', async () => {
    await ok(cluster.create(hub.api, name));
    await cluster.sync();
    await admin.refused(1, `tenant sleep ${name} --wait --timeout 1s`, 'The change stands');
    const waiting = admin.refused(
      1,
      `tenant resize ${name} --storage 30Gi --wait`,
      'has failed: The volume cannot grow.',
    );
    const { metadata } = await eventually(async () => (await cluster.get(name)).version === 3 && cluster.get(name));
    cluster.put(name, { status: { phase: 'Failed', message: 'The volume cannot grow.' } });
    await cluster.report([{ uid: metadata.uid, version: 3, state: 'Synced' }]);
    await waiting;
  });

  it('has a terminal type the name before it deletes', async () => {
    await ok(cluster.create(hub.api, name));
    expect((await admin.onTerminal(`tenant delete ${name}`, [['Type its name', 'yes']])).code).to.equal(1);
    expect(await cluster.names()).to.deep.equal([name]);
    expect((await admin.onTerminal(`tenant delete ${name}`, [['Type its name', name]])).code).to.equal(0);
    expect(await cluster.names()).to.deep.equal([]);
  });
});
