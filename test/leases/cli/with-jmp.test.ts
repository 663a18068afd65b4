import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'yaml';
import { adminOf } from '../../apps/cli/support.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { needs } from '../../support/programs.ts';
import { exporterIs, startJmp } from '../support/jmp.ts';
import { newLab } from '../support/labs.ts';
import { benchLab, fileWith, says, sharedHub } from './support.ts';
import { GET_LEASE, PIPELINE, RELEASE_LEASE, startStep } from './tekton-steps.ts';

const MOCK = { 'exporter-labels': ['board=mock'] };

describe('the example pipeline, with generated config files and the real jmp', () => {
  needs('jmp');

  it('hands the device from one run to the next through an outage of the hub, and drives it', async () => {
    const hub = await sharedHub();
    const lab = newLab(hub);
    const create = async (words) => (await adminOf(hub).ok(`${words} -n ${lab.namespace} -o config`)).stdout;
    const secret = dirname(fileWith(await create('client create ci'), 'default.yaml'));
    const config = await create(
      'exporter create bench -l board=mock --driver power=jumpstarter_driver_power.driver.MockPower',
    );
    expect(parse(config).failureDetection).to.deep.equal({ rapidFailureWindow: 0 });
    const exporter = startJmp(['run', '--exporter-config', fileWith(config)]);
    await exporterIs(hub, { namespace: lab.namespace, name: 'bench', output: exporter.output }, 'Available');
    const held = (
      await adminOf(hub).ok(`lease acquire -l board=mock --client-config ${secret}/default.yaml`)
    ).stdout.trim();

    const getLease = startStep(GET_LEASE.spec, { ...MOCK, 'lease-duration': '00:30:00' }, secret);
    await says(getLease, 'Place 1 of 1 in the queue');
    let release;
    await hub.restart(() => {
      release = startStep(RELEASE_LEASE.spec, { 'jmp-lease-id': held, timeout: '300' }, secret);
      return Promise.all([says(getLease, 'grpc error'), says(release, 'Still trying')]);
    });
    await release.ends(0);
    await getLease.ends(0, 'It holds the exporter bench');
    const lease = { 'jmp-lease-id': getLease.result() };
    const { metadata, spec } = await lab.get(getLease.result());
    expect([metadata.name, spec.duration]).to.deep.equal([getLease.result(), '30m0s']);

    await startStep(PIPELINE.spec.tasks[1].taskSpec, lease, secret).ends(0);
    await says(exporter, 'power on');
    await exporter.stop();
  }).timeout(300_000);
});

describe("the Tekton tasks' steps, with the real jmp", () => {
  needs('jmp');
  let lab, step;
  beforeEach(async () => {
    lab = await benchLab();
    step = ({ spec }, params) => startStep(spec, { 'client-config': readFileSync(lab.file, 'utf8'), ...params });
  });

  it('withdraw the request on timeout and on termination', async () => {
    await lab.rival.take();
    const [impatient, stopped] = [step(GET_LEASE, { ...MOCK, timeout: '1' }), step(GET_LEASE, MOCK)];
    await says(stopped, 'in the queue');
    stopped.terminate();
    await Promise.all([impatient.ends(1, 'within 1 seconds'), stopped.ends(143, 'withdrawn')]);
    expect([impatient.result(), stopped.result()]).to.deep.equal([undefined, undefined]);
    expect(await lab.leases('ended')).to.have.length(2);
    expect(await lab.leases()).to.deep.equal([]);
  });

  it('fail for a lease that no exporter can satisfy', async () => {
    const getLease = step(GET_LEASE, { 'exporter-labels': ['board=mock', 'rack in (a, b)'] });
    await getLease.ends(1, 'No lease: No exporter has the labels board=mock,rack in (a,b)');
    expect(getLease.result()).to.equal(undefined);
  });

  it('pass for a lease that has ended, and fail for an unknown one, even if it looks like an option', async () => {
    const [ended, held] = [await lab.ci.release(await lab.ci.take()), await lab.ci.take()];
    await Promise.all([
      step(RELEASE_LEASE, { 'jmp-lease-id': ended.metadata.name }).ends(0),
      step(RELEASE_LEASE, { 'jmp-lease-id': '--all' }).ends(1, '--all'),
    ]);
    expect((await lab.get(held)).status.ended).to.equal(false);
  });

  it('take parameters as text, and never as commands', async () => {
    const marker = join(scratchFolder(), 'marker');
    const text = `$(touch ${marker})`;
    await Promise.all([
      step(GET_LEASE, { 'exporter-labels': [`a="${text}"`] }).ends(1, 'selector'),
      step(GET_LEASE, { ...MOCK, timeout: `a[${text}]` }).ends(1, 'timeout must be a whole number'),
      startStep(GET_LEASE.spec, { ...MOCK, 'client-name': text }, scratchFolder()).ends(1, `has no ${text}.yaml`),
    ]);
    expect(existsSync(marker)).to.equal(false);
  });

  it('say what is missing', async () => {
    await startStep(GET_LEASE.spec, MOCK).ends(1, 'Bind the workspace');
    await step(GET_LEASE, { 'exporter-labels': [] }).ends(1, 'at least one key=value');
    await step(RELEASE_LEASE, { 'jmp-lease-id': '' }).ends(1, 'jmp-lease-id is empty');
  });
});
