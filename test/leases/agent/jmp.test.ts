import { expect } from 'chai';
import { ADMIN_TOKEN } from '../../support/api.ts';
import { allot } from '../../support/cli.ts';
import { needsCluster } from '../../support/cluster.ts';
import { eventually, needs } from '../../support/programs.ts';
import { runJmp, startJmp, writeConfig } from '../support/jmp.ts';
import { addAsOldController } from './old-lab.ts';
import { expectReason, MOCK, newClusterLab } from './site.ts';

describe('Leases in a cluster: the real jmp', () => {
  needsCluster();
  needs('jmp');
  let exporter;
  after(() => exporter?.kill());

  it("reaches a driver over kubectl's lease, with the config files from before an import, and releases it", async () => {
    const lab = await newClusterLab({ bound: false });
    const { namespace, site } = lab;
    const configOf = async (kind, name, labels, keys) => {
      const token = await addAsOldController(lab, `${kind.toLowerCase()}s`, name, { labels });
      return writeConfig(`${kind}Config`, { namespace, name, token, ...site.hub.modules.leases.grpc }, keys);
    };
    const power = { type: 'jumpstarter_driver_power.driver.MockPower' };
    const bench = await configOf('Exporter', 'bench', MOCK, { export: { power } });
    const ci = ['--client-config', await configOf('Client', 'ci', {}, { drivers: { allow: [], unsafe: true } })];
    const succeeds = ({ code, stdout, stderr }) => expect(code, stdout + stderr).to.equal(0);

    const env = { ALLOT_URL: site.hub.url, ALLOT_TOKEN: ADMIN_TOKEN, KUBECONFIG: site.cluster.kubeconfig };
    succeeds(await allot(['import', 'jumpstarter', '-n', namespace], { env }));
    exporter = startJmp(['run', '--exporter-config', bench]);
    await lab.bind();
    await site.cluster.apply({
      apiVersion: 'jumpstarter.dev/v1alpha1',
      kind: 'Lease',
      metadata: { namespace, name: 'job' },
      spec: { clientRef: { name: 'ci' }, selector: { matchLabels: MOCK }, duration: '30m' },
    });
    await lab.granted('job');

    succeeds(await runJmp(['shell', ...ci, '--lease', 'job', '--', 'j', 'power', 'on']));
    await eventually(() => exporter.output().includes('power on'), exporter.output);
    succeeds(await runJmp(['delete', 'leases', 'job', ...ci]));
    expectReason(await lab.ended('job'), 'Ready', 'Released');
  });
});
