import { expect } from 'chai';
import { PODS } from '../../../platform/adapters/kubernetes/resources.ts';
import { ok } from '../../support/api.ts';
import { ADVISED, DECLARED, peakUnder } from './manifests.ts';
import { scenarios } from './scenario.ts';
import { policyOf } from './subject.ts';

const ROLLOUT = { apply: { strategy: 'rollout' } };
const uidsOf = (pods) => pods.map(({ metadata }) => metadata.uid);
const soon = (seconds) => new Date(Date.now() + seconds * 1000).toISOString().replace(/\.\d+Z/, 'Z');

scenarios('Applying: strategies', {}, (scenario) => {
  scenario('resizes the pods in place once a policy is applied with kubectl', { replicas: 3 }, async (app) => {
    const { cluster, hub } = app.lab;
    await app.deploy();
    await app.inPhase('Pending', 'ModeAudit');
    // By default, two hours are too little to lower a memory limit.
    const cpuOnly = { ...DECLARED, requests: { ...DECLARED.requests, cpu: '115m' } };
    expect((await app.record()).spec.containers).to.deep.equal([{ name: 'app', ...cpuOnly }]);
    const before = await app.pods();

    await cluster.apply(policyOf(app.namespace));
    const status = await app.inPhase('Applied');
    const pods = await app.pods();
    expect(uidsOf(pods)).to.deep.equal(uidsOf(before));
    expect(pods.map((pod) => pod.status.containerStatuses[0].resources)).to.deep.equal([ADVISED, ADVISED, ADVISED]);
    expect(await app.templateSize()).to.deep.equal(DECLARED);
    expect(status.previous).to.deep.equal([{ name: 'app', ...DECLARED }]);
    expect(JSON.parse(pods[0].metadata.annotations['kerf.getkerf.dev/previous-resources'])).to.deep.equal(
      status.previous,
    );

    expect(await app.event('applied', 'RecommendationApplied')).to.deep.include({
      strategy: 'in-place',
      resources: ['cpu', 'memory'],
      containers: [{ name: 'app', from: DECLARED, to: ADVISED }],
    });
    const reported = await app.until(async () => {
      const detail = await ok(hub.api.getWorkload({ path: { id: app.id } }));
      return detail.phase === 'Applied' && detail;
    });
    expect(reported.status).to.deep.include({ policy: app.namespace, live: [{ name: 'app', ...ADVISED }] });
    const effective = await ok(hub.api.getEffectivePolicy({ path: { id: app.id } }));
    expect(effective.modes).to.deep.equal(effective.agentModes).and.to.include({ cpu: 'auto-patch' });

    await app.until(async () =>
      /Deployment +app +Applied +in-place( +115m +116Mi){3}/.test(
        await cluster.kubectl(['get', 'rsr', '-n', app.namespace]),
      ),
    );
    expect(await cluster.kubectl(['get', 'rsp', app.namespace])).to.match(/auto-patch +auto-patch +1 /);
    expect(await cluster.kubectl(['describe', 'rsr', 'app', '-n', app.namespace])).to.include('RecommendationApplied');
  });

  scenario('is not applied until the node has carried the resize out', { replicas: 1 }, async (app) => {
    app.node.behave(app.namespace, () => ({ resize: 'InProgress' }));
    await app.reach({}, 'Applying');
    await app.podsHave(ADVISED);
    expect(await app.events('applied')).to.deep.equal([]);
    app.node.behave(app.namespace, () => ({}));
    await app.inPhase('Applied');
  });

  scenario('rolls out through the template, owning only what is in auto-patch', {}, async (app) => {
    await app.reach({ ...ROLLOUT, memory: { mode: 'audit' } }, 'Applied');
    const sized = { ...DECLARED, requests: { ...DECLARED.requests, cpu: '115m' } };
    expect(await app.podSizes()).to.deep.equal([sized, sized]);
    const { metadata } = await app.object();
    const ours = metadata.managedFields.filter(({ manager }) => manager === 'kerf');
    expect(ours.map(({ operation }) => operation)).to.deep.equal(['Apply']);
    expect(JSON.stringify(ours)).to.include('f:cpu').and.not.to.include('f:memory');
    expect(metadata.annotations).to.include({ 'kerf.getkerf.dev/managed': 'true' });
    expect(await app.event('applied', 'RecommendationApplied')).to.include({ strategy: 'rollout' });
  });

  const limited = { resources: { ...DECLARED, limits: { cpu: '1', memory: '200Mi' } } };
  scenario('removes a limit that another manager owns, in one rollout', { containers: [limited] }, async (app) => {
    await app.reach({ ...ROLLOUT, cpu: { limits: 'remove' } }, 'Applied');
    expect(await app.podSizes()).to.deep.equal([ADVISED, ADVISED]);
    expect((await app.object()).metadata.annotations['deployment.kubernetes.io/revision']).to.equal('2');
  });

  for (const kind of ['StatefulSet', 'DaemonSet', 'CronJob']) {
    scenario(`rolls out a ${kind}`, { kind }, async (app) => {
      await app.reach(ROLLOUT, 'Applied');
      expect(await app.templateSize()).to.deep.equal(ADVISED);
      for (const size of await app.podSizes()) expect(size).to.deep.equal(ADVISED);
    });
  }

  const onDelete = {
    kind: 'StatefulSet',
    replicas: 3,
    spec: { updateStrategy: { type: 'OnDelete' }, minReadySeconds: 1 },
  };
  scenario('evicts the pods of an OnDelete StatefulSet from the top, as a budget allows', onDelete, async (app) => {
    const budget = (selector) =>
      app.apply({
        apiVersion: 'policy/v1',
        kind: 'PodDisruptionBudget',
        metadata: { name: 'last' },
        spec: { minAvailable: 1, selector },
      });
    await budget({ matchLabels: { 'statefulset.kubernetes.io/pod-name': 'app-1' } });
    await app.reach({ apply: { strategy: 'rollout' } }, 'Applying', 'PodDisruptionBudget');
    expect(await app.podSizes()).to.deep.equal([DECLARED, DECLARED, ADVISED]);
    expect((await app.event('blocked', 'PodDisruptionBudget')).details).to.deep.equal({ pod: 'app-1' });

    await budget({ matchLabels: { app: 'app' } });
    await app.inPhase('Applied');
    expect(await app.podSizes()).to.deep.equal([ADVISED, ADVISED, ADVISED]);
  });

  scenario('defers a rollout until its maintenance window opens', {}, async (app) => {
    const inWindow = (start) => ({ apply: { strategy: 'deferred', maintenanceWindows: [{ start, end: soon(7200) }] } });
    const later = soon(3600);
    expect(await app.reach(inWindow(later), 'Deferred', 'OutsideMaintenanceWindow')).to.include({ nextWindow: later });
    await app.expectUntouched();

    const start = soon(3);
    await app.policy(inWindow(start));
    const { changes } = await app.inPhase('Applied');
    expect(Date.parse(changes[0].startedAt)).to.be.at.least(Date.parse(start));
    expect(await app.templateSize()).to.deep.equal(ADVISED);
    expect(await app.event('applied', 'RecommendationApplied')).to.include({ strategy: 'deferred' });
  });

  for (const [resize, reason] of [
    ['Infeasible', 'ResizeInfeasible'],
    ['Deferred', 'ResizeDeferredTimeout'],
  ]) {
    scenario(`falls back to a rollout when the resize is ${resize}`, {}, async (app) => {
      app.node.behave(app.namespace, () => ({ resize }));
      await app.reach({ apply: { fallbackAfter: '1s' } }, 'Applied');
      expect((await app.event('fallback', reason)).details).to.deep.equal({ resizeStatus: resize });
      expect(await app.event('applied', 'RecommendationApplied')).to.include({ strategy: 'rollout' });
      expect(await app.templateSize()).to.deep.equal(ADVISED);
      expect((await app.record()).spec.strategy).to.equal('rollout');
    });
  }

  scenario('falls back to a rollout when the API server refuses the resize', {}, async (app) => {
    await app.deploy();
    const name = `${app.namespace}-no-resize`;
    const kind = { apiVersion: 'admissionregistration.k8s.io/v1', metadata: { name } };
    const rule = { apiGroups: [''], apiVersions: ['v1'], operations: ['UPDATE'], resources: ['pods/resize'] };
    const namespaceSelector = { matchLabels: { 'kubernetes.io/metadata.name': app.namespace } };
    await app.lab.cluster.apply(
      {
        ...kind,
        kind: 'ValidatingAdmissionPolicy',
        spec: {
          matchConstraints: { resourceRules: [rule], namespaceSelector },
          validations: [{ expression: 'false', reason: 'Invalid' }],
        },
      },
      { ...kind, kind: 'ValidatingAdmissionPolicyBinding', spec: { policyName: name, validationActions: ['Deny'] } },
    );
    const [{ metadata }] = await app.pods();
    const probe = { type: 'strategic', subresource: 'resize', dryRun: true, body: {} };
    await app.until(() =>
      app.lab.cluster.client.patch(PODS, metadata, probe).then(
        () => false,
        () => true,
      ),
    );

    await app.policy();
    await app.inPhase('Applied');
    expect((await app.event('fallback', 'ResizeInfeasible')).details).to.deep.equal({ resizeStatus: 'Rejected' });
    expect(await app.podSizes()).to.deep.equal([ADVISED, ADVISED]);
  });

  scenario(
    'takes the resize back where a fallback would be unsafe',
    { kind: 'StatefulSet', replicas: 1 },
    async (app) => {
      app.node.behave(app.namespace, () => ({ resize: 'Infeasible' }));
      await app.deploy();
      const before = await app.pods();
      await app.policy();
      expect((await app.event('blocked', 'SingleReplicaUnsafe')).details).to.deep.equal({
        fallbackReason: 'ResizeInfeasible',
      });
      await app.until(async () => !(await app.record()).status.restore);
      await app.inPhase('Blocked', 'SingleReplicaUnsafe');
      expect(await app.podSizes()).to.deep.equal([DECLARED]);
      expect(uidsOf(await app.pods())).to.deep.equal(uidsOf(before));
    },
  );

  const restarting = { resizePolicy: [{ resourceName: 'memory', restartPolicy: 'RestartContainer' }] };
  scenario(
    'restarts containers one pod at a time, and does not hold that against them',
    { replicas: 4, containers: [restarting] },
    async (app) => {
      await app.deploy();
      const [, second] = await app.pods();
      const isResized = (pod) => pod.spec.containers[0].resources.requests.cpu === '115m';
      app.node.behave(app.namespace, (pod) => ({
        ready: pod.metadata.name !== second.metadata.name || !isResized(pod),
      }));
      await app.policy({ guardrails: { rollback: { restarts: 1 } } });
      await app.until(
        async () =>
          (await app.record()).status.watch?.seen.filter(({ restartExpected }) => !restartExpected).length === 2,
      );
      expect(await app.podSizes()).to.deep.equal([ADVISED, ADVISED, DECLARED, DECLARED]);

      app.node.behave(app.namespace, () => ({}));
      expect((await app.inPhase('Applied')).watch.restarts).to.equal(0);
    },
  );

  const large = { resources: { requests: { cpu: '800m', memory: '116Mi' } } };
  scenario(
    'takes a long way in steps, each after the last has proved healthy',
    { containers: [large] },
    async (app) => {
      await app.reach(
        { memory: { mode: 'audit' }, guardrails: { cooldown: '0s', rollback: { watchDuration: '1s' } } },
        'Applied',
      );
      await app.podsHave({ requests: { cpu: '115m', memory: '116Mi' } });
      const steps = await app.until(async () => {
        const applied = await app.events('applied');
        return applied.length === 3 && applied;
      });
      expect(steps.map(({ containers }) => containers[0].to.requests.cpu)).to.deep.equal(['400m', '200m', '115m']);
    },
  );

  scenario('tells what runs, the next capped step and the advice apart', { containers: [large] }, async (app) => {
    const columns = async () => {
      const [names, values] = (await app.lab.cluster.kubectl(['get', 'rsr', '-n', app.namespace])).split('\n');
      return ['  CPU', '  LIVE CPU', '  ADVISED CPU'].map(
        (name) => values.slice(names.indexOf(name) + 2).split(' ')[0],
      );
    };
    await app.deploy();
    await app.inPhase('Pending', 'ModeAudit');
    expect(await columns()).to.deep.equal(['400m', '800m', '115m']);
    await app.policy({ memory: { mode: 'audit' } });
    await app.inPhase('Applied', 'Cooldown');
    expect(await columns()).to.deep.equal(['400m', '400m', '115m']);
  });

  const hungry = { usage: { cpu: 2, memory: peakUnder(1152) } };
  scenario('raises in a single step', { containers: [hungry] }, async (app) => {
    await app.reach({}, 'Applied');
    await app.podsHave({ requests: { cpu: '2300m', memory: '1152Mi' }, limits: { memory: '1152Mi' } });
  });

  scenario(
    'keeps a record for each of two workloads with one name',
    [{}, { kind: 'CronJob' }],
    async (deployment, job) => {
      await deployment.reach({}, 'Applied');
      await job.deploy();
      await job.inPhase('Applied');
      expect([(await deployment.record()).metadata.name, (await job.record()).metadata.name]).to.deep.equal([
        'app',
        'app-cronjob',
      ]);
    },
  );
});
