import { expect } from 'chai';
import { NODES } from '../../../platform/adapters/kubernetes/resources.ts';
import { Mi, recentStep } from '../../support/exporters.ts';
import { ADVISED, DECLARED } from './manifests.ts';
import { scenarios } from './scenario.ts';

const ROLLOUT = { apply: { strategy: 'rollout' } };
const CPU_ONLY = { requests: { cpu: '115m', memory: '200Mi' }, limits: { memory: '200Mi' } };
const MEMORY_ONLY = { requests: { cpu: '200m', memory: '116Mi' }, limits: { memory: '116Mi' } };
const RESTARTING = { resizePolicy: [{ resourceName: 'memory', restartPolicy: 'RestartContainer' }] };
const taint = (key) => ({ key, effect: 'NoSchedule' });
const onNode = (name) => ({ nodeSelector: { 'kubernetes.io/hostname': name }, tolerations: [taint(name)] });

const VPA_CRD = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: {
    name: 'verticalpodautoscalers.autoscaling.k8s.io',
    annotations: { 'api-approved.kubernetes.io': 'unapproved, for tests' },
  },
  spec: {
    group: 'autoscaling.k8s.io',
    scope: 'Namespaced',
    names: { kind: 'VerticalPodAutoscaler', plural: 'verticalpodautoscalers' },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
      },
    ],
  },
};

async function flags({ cluster }) {
  await cluster.apply(VPA_CRD);
  await cluster.kubectl(['wait', '--for=condition=Established', `crd/${VPA_CRD.metadata.name}`]);
  return { 'unsupported-nodes': 'cpu-manager=static' };
}

scenarios('Applying: guardrails', { flags }, (scenario) => {
  const stops = ([type, reason], title, { policy, prepare, ...workload }) =>
    scenario(`${reason}: ${title}`, workload, async (app) => {
      await prepare?.(app);
      await app.reach(policy, type === 'skipped' ? 'Pending' : 'Blocked', reason);
      expect((await app.events(type)).map((event) => event.reason)).to.include(reason);
      await app.expectUntouched();
    });
  const allowsOnly = ([resources, reason], title, { policy, prepare, ...workload }) =>
    scenario(`${reason}: ${title}`, workload, async (app) => {
      await prepare?.(app);
      await app.reach(policy, 'Applied', reason);
      expect(await app.podSizes()).to.deep.equal([resources, resources]);
      expect((await app.events('blocked')).map((event) => event.reason)).to.include(reason);
    });
  const budget = (spec) => (app) =>
    app.apply({
      apiVersion: 'policy/v1',
      kind: 'PodDisruptionBudget',
      metadata: { name: 'strict' },
      spec: { selector: {}, ...spec },
    });

  const blocks = (reason, ...rest) => stops(['blocked', reason], ...rest);
  const skips = (reason, ...rest) => stops(['skipped', reason], ...rest);
  const addNode = (name, options) => ({
    podSpec: onNode(name),
    prepare: ({ node }) => node.add(name, { ...options, taints: [taint(name)] }),
  });

  skips('ModeOff', 'an annotation beats the policy', { annotations: { 'kerf.getkerf.dev/mode': 'off' } });
  skips('NoSignificantChange', 'within 5 %', {
    containers: [{ resources: { ...ADVISED, requests: { ...ADVISED.requests, cpu: '120m' } } }],
  });
  blocks('LearningPeriod', 'two hours are not a week', { policy: { guardrails: { learningPeriod: '168h' } } });
  blocks('LowConfidence', 'little data', { policy: { guardrails: { minConfidence: '0.7' } } });
  blocks('FreezeWindow', 'a recurring window', {
    policy: { apply: { freezeWindows: [{ schedule: '@hourly', duration: '2h' }] } },
  });
  blocks('SingleReplicaUnsafe', 'a restart in place', { replicas: 1, containers: [RESTARTING] });
  blocks('SingleReplicaUnsafe', 'a StatefulSet has no surge', { kind: 'StatefulSet', replicas: 1, policy: ROLLOUT });
  blocks('SingleReplicaUnsafe', 'a budget of none', {
    kind: 'StatefulSet',
    policy: ROLLOUT,
    prepare: budget({ minAvailable: '100%' }),
  });
  blocks('RolloutUnsafe', 'Recreate stops every pod', { spec: { strategy: { type: 'Recreate' } }, policy: ROLLOUT });
  blocks('RolloutPaused', 'a partition', {
    kind: 'StatefulSet',
    spec: { updateStrategy: { rollingUpdate: { partition: 1 } } },
    policy: ROLLOUT,
  });
  blocks('QoSClass', 'BestEffort pods cannot gain requests in place', { containers: [{ resources: {} }] });
  blocks('PodLevelResources', 'set for the whole pod', { podSpec: { resources: { requests: { cpu: '1' } } } });
  blocks(
    'UnsupportedNode',
    'one that the agent was told to avoid',
    addNode('static', { labels: { 'cpu-manager': 'static' } }),
  );

  allowsOnly([CPU_ONLY, 'JVMFixedHeap'], 'memory stays above the heap', {
    containers: [{ command: ['java', '-Xmx112m'], usage: { memory: 100 * Mi } }],
  });
  const fromLimit = { name: 'GOMEMLIMIT', valueFrom: { resourceFieldRef: { resource: 'limits.memory' } } };
  allowsOnly([CPU_ONLY, 'RestartPolicyRequired'], 'Go reads its limit at start', {
    containers: [{ env: [fromLimit] }],
  });
  allowsOnly([CPU_ONLY, 'ShortHistory'], 'by default, no memory limit is lowered on two hours', {
    policy: { memory: { limitEqualsRequest: undefined } },
  });
  allowsOnly([CPU_ONLY, 'RestartPolicyRequired'], 'Python would not notice', {
    containers: [{ image: 'example.test/python:3' }],
  });
  allowsOnly([CPU_ONLY, 'UnsupportedNode'], 'memory stays on a node with swap', addNode('swapping', { swap: true }));
  for (const strategy of ['in-place', 'rollout']) {
    const guaranteed = (requests) => ({ requests, limits: requests });
    const containers = [{ resources: guaranteed(DECLARED.requests) }];
    scenario(`Guaranteed pods get their CPU saving, and stay so (${strategy})`, { containers }, async (app) => {
      await app.reach({ apply: { strategy } }, 'Applied');
      await app.podsHave(guaranteed(ADVISED.requests));
      expect((await app.pods()).map(({ status }) => status.qosClass)).to.deep.equal(['Guaranteed', 'Guaranteed']);
      expect(await app.event('applied', 'RecommendationApplied')).to.include({ strategy });
    });
  }

  const tooLarge = { ...addNode('only'), replicas: 1, containers: [{ usage: { cpu: 20 } }] };
  scenario('NodeCapacity: a request stops at the largest node that the pod may run on', tooLarge, async (app) => {
    await tooLarge.prepare(app);
    const status = { capacity: { cpu: '8' }, allocatable: { cpu: '8' } };
    await app.lab.cluster.client.patch(
      NODES,
      { name: 'only' },
      { type: 'merge', subresource: 'status', body: { status } },
    );
    await app.deploy();
    await app.until(async () => (await app.record()).spec.containers[0].requests.cpu === '8');
    await app.reach({}, 'Applied', 'NodeCapacity');
    expect((await app.podSizes())[0].requests.cpu).to.equal('8');
  });

  allowsOnly([MEMORY_ONLY, 'VerticalPodAutoscaler'], 'it keeps the resource that it controls', {
    prepare: (app) =>
      app.apply({
        apiVersion: 'autoscaling.k8s.io/v1',
        kind: 'VerticalPodAutoscaler',
        metadata: { name: 'rival' },
        spec: {
          targetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'app' },
          resourcePolicy: { containerPolicies: [{ containerName: '*', controlledResources: ['cpu'] }] },
        },
      }),
  });

  const afterAnHour = (time) => Number(time > recentStep() - 3600);
  const beside = (usage) => ({ containers: [{}, { name: 'starved', usage }] });
  allowsOnly([MEMORY_ONLY, 'Throttled'], 'no CPU is lowered, in any container', beside({ throttled: 0.3 }));
  allowsOnly(
    [CPU_ONLY, 'OOMKilled'],
    'no memory is lowered, in any container',
    beside({ restarts: afterAnHour, oomKilled: afterAnHour }),
  );

  scenario('RecommendationStale: waits for a run with the new profile', {}, async (app) => {
    await app.reach({ profile: 'dev', memory: { mode: 'audit' } }, 'Applied');
    await app.event('skipped', 'RecommendationStale');
    await app.podsHave({ ...DECLARED, requests: { cpu: '110m', memory: '200Mi' } });
  });

  scenario('plans with its own policy, without waiting for a run with it', {}, async (app) => {
    await app.reach({ guardrails: { minCPU: '150m' } }, 'Applied');
    await app.podsHave({ ...ADVISED, requests: { cpu: '150m', memory: '116Mi' } });
    expect((await app.events('skipped')).map(({ reason }) => reason)).not.to.include('RecommendationStale');
  });

  const killed = { containers: [{ usage: { restarts: afterAnHour, oomKilled: afterAnHour } }] };
  scenario('LearningPeriod: does not delay the increase that a kill calls for', killed, async (app) => {
    await app.reach({ guardrails: { learningPeriod: '168h', minConfidence: '0.7' } }, 'Applied', 'LearningPeriod');
    await app.podsHave({ requests: { cpu: '200m', memory: '240Mi' }, limits: { memory: '240Mi' } });
  });

  const large = { resources: { requests: { cpu: '1', memory: '1Gi' } }, usage: { memory: 10 * Mi } };
  scenario('Cooldown: one bounded step, and no more', { containers: [large] }, async (app) => {
    const policy = { guardrails: { maxChangePercent: 25, minMemory: '900Mi' }, memory: { limitEqualsRequest: false } };
    await app.reach(policy, 'Applied', 'Cooldown');
    await app.podsHave({ requests: { cpu: '750m', memory: '900Mi' } });
  });

  const waived = {
    replicas: 1,
    containers: [RESTARTING],
    annotations: { 'kerf.getkerf.dev/allow-disruption': 'true' },
  };
  scenario('an annotation waives the protection of a single replica', waived, async (app) => {
    await app.reach({}, 'Applied');
    expect((await app.pods())[0].status.containerStatuses[0]).to.deep.include({ restartCount: 1, resources: ADVISED });
  });

  scenario('a single replica rolls out behind a surge', { replicas: 1 }, async (app) => {
    await app.reach(ROLLOUT, 'Applied');
    expect(await app.podSizes()).to.deep.equal([ADVISED]);
  });

  scenario('PodsNotReady: a decrease waits for the pods', {}, async (app) => {
    app.node.behave(app.namespace, () => ({ ready: false }));
    await app.sync();
    await app.policy();
    await app.inPhase('Blocked', 'PodsNotReady');
    app.node.behave(app.namespace, () => ({}));
    await app.inPhase('Applied');
  });

  scenario('NoRecommendation: a workload without metrics waits in silence', { unseen: true }, async (app) => {
    await app.reach({}, 'Pending', 'NoRecommendation');
    expect(await app.events()).to.deep.equal([]);
  });
});
