// Whatever the agent does, the user's next deploy goes through.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { isReady } from '../../../platform/domain/kubernetes/pods.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { findProgram, mustRun, needs } from '../../support/programs.ts';
import { ADVISED, DECLARED, hpaOf, manifestOf, workloadOf } from './manifests.ts';
import { scenarios } from './scenario.ts';

const ROLLOUT = { apply: { strategy: 'rollout' } };
const SCALED = {
  hpa: 80,
  containers: [{ resources: { ...DECLARED, requests: { cpu: '1', memory: '200Mi' } }, usage: { cpu: 0.8 } }],
};
const managersOf = ({ metadata }) => metadata.managedFields.map(({ manager }) => manager);

/** Installs or upgrades a chart that holds the workload, with an image of this tag. */
async function release(app, description, tag) {
  const workload = workloadOf(description);
  const image = `example.test/app:${tag}`;
  const containers = workload.containers.map((container) => ({ ...container, image }));
  const objects = [
    manifestOf(app.namespace, { ...workload, containers }),
    workload.hpa && hpaOf(app.namespace, workload),
  ];
  const [home, chart] = [scratchFolder(), scratchFolder()];
  mkdirSync(join(chart, 'templates'));
  writeFileSync(join(chart, 'Chart.yaml'), 'apiVersion: v2\nname: app\nversion: 1.0.0\n');
  for (const object of objects.filter(Boolean))
    writeFileSync(join(chart, 'templates', `${object.kind}.yaml`), JSON.stringify(object));
  const where = ['-n', app.namespace, `--kubeconfig=${app.lab.cluster.kubeconfig}`];
  await mustRun(findProgram('helm'), ['upgrade', '--install', 'app', chart, ...where], { env: { HOME: home } });
  await app.until(async () => {
    const pods = await app.pods();
    return pods.length === 2 && pods.every((pod) => isReady(pod) && pod.spec.containers[0].image === image);
  });
}

scenarios('Applying: templates that are applied server-side', {}, (scenario) => {
  needs('helm');

  scenario('resizes in place although the strategy is rollout, and Helm upgrades', {}, async (app) => {
    await release(app, {}, 1);
    await app.policy(ROLLOUT);
    await app.inPhase('Applied');
    expect(await app.event('applied', 'RecommendationApplied')).to.include({ strategy: 'in-place' });
    expect(managersOf(await app.object()))
      .to.include('helm')
      .and.not.to.include('kerf');

    await release(app, {}, 2);
    await app.podsHave(ADVISED);
    await app.node.crash((await app.pods())[0], 'app', { reason: 'OOMKilled' });
    await app.podsHave({ ...DECLARED, requests: { cpu: '115m', memory: '200Mi' } });
    await release(app, {}, 3);
  });

  scenario('offers the patch instead of falling back to a rollout', {}, async (app) => {
    await release(app, {}, 1);
    app.node.behave(app.namespace, ({ spec }) =>
      spec.containers[0].resources.requests.cpu === '200m' ? {} : { resize: 'Infeasible' },
    );
    await app.policy();
    const { details } = await app.event('blocked', 'ServerSideApply');
    expect(details.manager).to.equal('helm');
    const tryPatch = ['patch', 'deployment/app', '-n', app.namespace, '--dry-run=server', '-o', 'json'];
    const patched = JSON.parse(await app.lab.cluster.kubectl([...tryPatch, '--patch', details.patch]));
    expect(patched.spec.template.spec.containers[0].resources).to.deep.equal(ADVISED);
    await app.until(async () => !(await app.record()).status.restore);
    await app.inPhase('Blocked', 'ServerSideApply');
    expect(await app.podSizes()).to.deep.equal([DECLARED, DECLARED]);
    await release(app, {}, 2);
  });

  const python = { serverSide: 'Deployment', containers: [{ command: ['python3', 'app.py'] }] };
  scenario('offers as a patch what needs a restart, and does the rest', python, async (app) => {
    await app.reach(ROLLOUT, 'Applied', 'ServerSideApply');
    await app.podsHave({ ...DECLARED, requests: { cpu: '115m', memory: '200Mi' } });
    expect((await app.events('blocked'))[0]).to.deep.include({ reason: 'ServerSideApply', resources: ['memory'] });
    expect(await app.templateSize()).to.deep.equal(DECLARED);
  });

  scenario("leaves an HPA's target and the requests that go with it to Helm", SCALED, async (app) => {
    await release(app, SCALED, 1);
    await app.policy({ hpa: { coordinate: true } });
    expect((await app.inPhase('Applied', 'HPACoupled')).message)
      .to.include('helm')
      .and.to.include('allot patch');
    await app.podsHave({ ...ADVISED, requests: { cpu: '1', memory: '116Mi' } });
    expect(await app.hpaTarget()).to.equal(80);
    await release(app, SCALED, 2);
  });

  scenario(
    'holds the requests where only the HPA is',
    { ...SCALED, serverSide: 'HorizontalPodAutoscaler' },
    async (app) => {
      await app.reach({ hpa: { coordinate: true }, memory: { mode: 'off' } }, 'Blocked', 'HPACoupled');
      await app.expectUntouched();
    },
  );

  scenario('gives up the fields that it owns once someone begins to apply server-side', {}, async (app) => {
    await app.reach(ROLLOUT, 'Applied');
    const deploy = (resources, tag) => {
      const containers = [{ image: `example.test/app:${tag}`, resources }];
      const body = manifestOf(app.namespace, workloadOf({ containers }));
      const path = `/apis/apps/v1/namespaces/${app.namespace}/deployments/app?fieldManager=gitops`;
      return app.lab.cluster.client.request('PATCH', path, { body, contentType: 'application/apply-patch+yaml' });
    };
    await deploy(ADVISED, 1);
    await app.until(async () => !managersOf(await app.object()).includes('kerf'));
    expect(await app.templateSize()).to.deep.equal(ADVISED);

    await deploy(DECLARED, 1);
    await app.event('released', 'GitOpsConflict');
    expect(await app.templateSize()).to.deep.equal(DECLARED);
    expect(managersOf(await app.object())).not.to.include('kerf');
  });
});
