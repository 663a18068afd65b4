import { expect } from 'chai';
import { POLICIES } from '../../../modules/rightsizing/adapters/custom-resources.ts';
import { PODS } from '../../../platform/adapters/kubernetes/resources.ts';
import { ADVISED, DECLARED } from './manifests.ts';
import { deployCluster, deployRollout, installOperators } from './operators.ts';
import { scenarios } from './scenario.ts';
import { serveWebhook } from './webhook.ts';

const ROLLOUT = { kind: 'Rollout' };
const CLUSTER = { kind: 'Cluster' };
const ROLLING = { apply: { strategy: 'rollout' } };
const naming = ({ namespace }) => ({ selector: { namespaces: [namespace], kinds: ['Cluster'] } });

async function flags({ cluster }) {
  await installOperators(cluster);
  return serveWebhook(cluster);
}

const templateHas = (app, argo, { requests }) =>
  app.until(async () => (await argo.size()).requests.cpu === requests.cpu);

scenarios('Applying: Rollouts and other owners', { flags }, (scenario) => {
  for (const lender of [false, true]) {
    scenario(
      `rolls a Rollout out through its own canary${lender ? ', with workloadRef' : ''}`,
      ROLLOUT,
      async (app) => {
        const argo = await deployRollout(app, { lender });
        await app.policy(ROLLING);
        await templateHas(app, argo, ADVISED);
        await argo.pause();
        await app.until(async () => (await app.record()).status.progress.revision);
        expect((await app.record()).status.progress.advancedAt, 'the clock of a stall').to.equal(undefined);
        expect(await app.podSizes()).to.have.deep.members([DECLARED, ADVISED]);

        await argo.promote();
        await app.inPhase('Applied');
        const { metadata, spec } = await argo.holder();
        expect(spec.template.spec.containers).to.have.length(1);
        expect(spec.template.spec.containers[0]).to.deep.include({ image: 'example.test/app:1', resources: ADVISED });
        expect(metadata.annotations).to.include({ 'kerf.getkerf.dev/managed': 'true' });
        if (lender) expect((await app.object()).metadata.generation).to.equal(1);
      },
    );
  }

  scenario('takes back a change that the canary rejects', ROLLOUT, async (app) => {
    const argo = await deployRollout(app);
    await app.policy(ROLLING);
    await templateHas(app, argo, ADVISED);
    await argo.abort();
    expect((await app.inPhase('RolledBack', 'RolloutAborted')).message).to.include('the analysis failed');
    await templateHas(app, argo, DECLARED);
    expect(await argo.size()).to.deep.equal(DECLARED);
  });

  scenario('leaves a later release that is aborted to its owner', ROLLOUT, async (app) => {
    const argo = await deployRollout(app);
    await app.policy(ROLLING);
    await templateHas(app, argo, ADVISED);
    await argo.pause();
    await app.until(async () => (await app.record()).status.progress.revision);
    await argo.release('example.test/app:bad');
    await argo.abort();
    await app.inPhase('Applying', 'RolloutInProgress');
    expect(await argo.size()).to.deep.equal(ADVISED);
  });

  const inCores = { containers: [{ resources: { ...DECLARED, requests: { ...DECLARED.requests, cpu: 0.2 } } }] };
  scenario("resizes a Rollout's pods in place, but not during a canary", ROLLOUT, async (app) => {
    const argo = await deployRollout(app, { description: inCores });
    await argo.release('example.test/app:2');
    await argo.pause();
    await app.policy();
    await app.inPhase('Blocked', 'RolloutInProgress');
    expect(await app.podSizes()).to.deep.equal([DECLARED, DECLARED]);
    await argo.promote();
    await app.inPhase('Applied');
    await app.podsHave(ADVISED);
    expect((await app.object()).metadata.generation).to.equal(2);
    expect((await app.record()).status.holds[0]).to.deep.include({ resource: 'cpu', declared: { request: 200 } });
  });

  scenario("changes an operator's pods only where a policy names its kind", CLUSTER, async (app) => {
    const operator = await deployCluster(app);
    await app.policy();
    await app.until(async () => (await app.record())?.status?.effective.policy === app.namespace);
    await app.inPhase('Pending', 'KindNotNamed');
    expect(await app.podSizes()).to.deep.equal([DECLARED, DECLARED]);

    await app.policy({ ...naming(app), ...ROLLING });
    await app.inPhase('Applied');
    await app.podsHave(ADVISED);
    const admit = () => app.lab.cluster.client.create(PODS, operator.podOf('app-3'), { dryRun: true });
    await app.until(async () => (await admit()).metadata.annotations);
    expect((await admit()).spec.containers[0].resources).to.deep.equal(ADVISED);
    expect((await operator.object()).metadata)
      .to.include({ generation: 1 })
      .and.not.have.property('annotations');

    const { code, stderr } = await app.undo('Cluster/app');
    expect(code, stderr).to.equal(0);
    await app.podsHave(DECLARED);
  });

  scenario('gives up when the operator puts a pod back', CLUSTER, async (app) => {
    await deployCluster(app);
    await app.policy(naming(app));
    await app.inPhase('Applied');
    const body = { spec: { containers: [{ name: 'app', resources: DECLARED }] } };
    const pod = { namespace: app.namespace, name: 'app-1' };
    await app.lab.cluster.client.patch(PODS, pod, { type: 'strategic', subresource: 'resize', body });
    await app.event('released', 'OperatorReverted');
    await app.podsHave(DECLARED);
    await app.until(async () => !(await app.record()).status.restore);
    await app.inPhase('Blocked', 'OperatorReverted');
  });

  scenario('gives up when the operator keeps replacing the pods', CLUSTER, async (app) => {
    const operator = await deployCluster(app);
    await app.policy(naming(app));
    await app.inPhase('Applied');
    for (const number of [1, 2, 3]) {
      const { metadata } = await operator.addPod(`app-${number + 2}`);
      await app.until(async () => (await app.record()).status.resizedPods.some(({ uid }) => uid === metadata.uid));
      await app.lab.cluster.client.delete(PODS, { namespace: app.namespace, name: `app-${number}` });
    }
    await app.event('released', 'OperatorReverted');
    await app.podsHave(DECLARED);
  });

  scenario('changes neither of two owners with one kind and name', CLUSTER, async (app) => {
    const { client } = app.lab.cluster;
    const operator = await deployCluster(app);
    const twin = operator.podOf('twin');
    twin.metadata.ownerReferences[0] = {
      ...twin.metadata.ownerReferences[0],
      apiVersion: 'other.test/v1',
      uid: 'other',
    };
    await app.until(app.record);
    await client.create(PODS, twin);
    await app.policy(naming(app));
    // Once the policy has a status, the agent has seen it.
    await app.until(async () => (await client.get(POLICIES, { name: app.namespace })).status);
    expect((await client.get(POLICIES, { name: app.namespace })).status.matchedWorkloads).to.equal(0);
    expect(await app.podSizes()).to.deep.equal([DECLARED, DECLARED, DECLARED]);
    await client.delete(PODS, twin.metadata);
    await app.inPhase('Applied');
  });
});
