import { join } from 'node:path';
import { expect } from 'chai';
import fc from 'fast-check';
import { parseAutoscalerStatus } from '../../../modules/cost/adapters/autoscaler-status.ts';
import { readCapacity } from '../../../modules/cost/agent/capacity.ts';
import { buildCapacityReport, sameCapacity } from '../../../modules/cost/domain/capacity/report.ts';
import { connect } from '../../../platform/adapters/kubernetes/connect.ts';
import { CONFIG_MAPS, resource } from '../../../platform/adapters/kubernetes/resources.ts';
import { needsCluster, sharedCluster } from '../../support/cluster.ts';
import { expectSchema } from '../../support/contract.ts';
import { eventually, ROOT } from '../../support/programs.ts';

const AS_YAML = `time: 2026-05-02 10:00:05.1 +0000 UTC
autoscalerStatus: Running
clusterWide:
  health:
    status: Healthy
    lastProbeTime: "2026-05-02T10:00:05.123456789Z"
  scaleUp:
    status: NoActivity
  scaleDown:
    status: NoCandidates
nodeGroups:
- name: eks-web-1ac2
  health:
    status: Unhealthy
    minSize: 2
    maxSize: 10
`;
const AS_TEXT = `Cluster-autoscaler status at 2026-05-02 10:00:06.1 +0000 UTC:
Cluster-wide:
  Health:      Healthy (ready=3 unready=0 notStarted=0 longNotStarted=0 registered=3 longUnregistered=0)
               LastProbeTime:      2026-05-02 12:00:05.123456789 +0200 CEST m=+100.1
  ScaleUp:     NoActivity (ready=3 registered=3)
  ScaleDown:   NoCandidates (candidates=0)

NodeGroups:
  Name:        eks-web-1ac2
  Health:      Unhealthy (ready=3 unready=0 cloudProviderTarget=3 (minSize=2, maxSize=10))
               LastProbeTime:      0001-01-01 00:00:00 +0000 UTC
  ScaleDown:   CandidatesPresent (candidates=1)
`;

const CA = 'cluster-autoscaler.kubernetes.io';
const WEB = { namespace: 'shop', kind: 'Deployment', name: 'web' };
const asJson = (value) => JSON.parse(JSON.stringify(value));
const container = (name, cpu, more) => ({ name, resources: { requests: { cpu } }, ...more });
const node = (name, labels, annotations) => ({
  metadata: { name, labels, annotations },
  status: { allocatable: { cpu: '3920m', memory: '16777216Ki', pods: '110' } },
});

function pod(name, { owner = 'ReplicaSet', annotations, phase = 'Running', ...spec } = {}) {
  const ownerReferences = [{ apiVersion: 'apps/v1', kind: owner, name: 'owner', controller: true }];
  return {
    metadata: { namespace: 'shop', name, annotations, ownerReferences, labels: { owner } },
    spec: { nodeName: 'a', containers: [container('app', '500m')], ...spec },
    status: { phase },
  };
}

const budget = (name, owner, disruptionsAllowed) => ({
  metadata: { namespace: 'shop', name },
  spec: { selector: { matchLabels: { owner } } },
  status: { disruptionsAllowed },
});

const STATE = {
  now: 1_800_000_000,
  nodes: [node('a', { 'eks.amazonaws.com/nodegroup': 'web' })],
  pods: [],
  budgets: [],
  workloadOf: ({ metadata }) => (metadata.labels.owner === 'ReplicaSet' ? WEB : undefined),
};

function build(state, autoscalers = {}) {
  const report = asJson(buildCapacityReport({ ...STATE, ...state }, { nodePools: [], ...autoscalers }));
  expectSchema('CapacityReport', report);
  return report;
}

describe('the capacity report', () => {
  it('knows a spot node by every label that pricing does', () => {
    const nodes = [
      node('a', { 'cloud.google.com/gke-preemptible': 'true' }),
      node('b', { 'cloud.google.com/gke-provisioning': 'spot' }),
      node('c', { 'kubernetes.azure.com/priority': 'spot' }),
      node('d', { 'node.kubernetes.io/lifecycle': 'spot' }),
    ];
    expect(build({ nodes }).nodes.map(({ capacityType }) => capacityType)).to.deep.equal(Array(4).fill('spot'));
  });

  it('describes nodes and their pools', () => {
    const labels = {
      'eks.amazonaws.com/nodegroup': 'web',
      'eks.amazonaws.com/capacityType': 'ON_DEMAND',
      'node.kubernetes.io/instance-type': 'm7i.xlarge',
      'topology.kubernetes.io/zone': 'z1',
    };
    const { nodes, nodePools, autoscalers } = build({
      nodes: [
        node('c'),
        node('a', labels, { [`${CA}/scale-down-disabled`]: 'true' }),
        node('b', { ...labels, 'karpenter.sh/nodepool': 'any' }),
      ],
    });
    expect(nodes[0]).to.deep.equal({
      name: 'a',
      nodePool: 'web',
      instanceType: 'm7i.xlarge',
      capacityType: 'on-demand',
      zone: 'z1',
      allocatable: { cpu: '3920m', memory: '16Gi' },
      scaleDownDisabled: true,
    });
    expect(nodes.map(({ nodePool }) => nodePool)).to.deep.equal(['web', 'any', '']);
    expect(nodePools).to.deep.equal([
      { name: 'any', autoscaler: 'karpenter' },
      { name: 'web', autoscaler: 'none' },
    ]);
    expect(autoscalers).to.deep.equal([]);
  });

  it("adds up the Cluster Autoscaler's groups under the pool that they are named after", () => {
    const nodes = ['web', 'web-large', 'we'].map((pool) => node(pool, { 'cloud.google.com/gke-nodepool': pool }));
    const names = ['zones/a/gke-prod-web-1f-grp', 'zones/b/gke-prod-web-2e-grp', 'gke-prod-web-large-3d-grp', 'idle'];
    const nodeGroups = names.map((name) => ({ name, minSize: 1, maxSize: 5 }));
    const { nodePools } = build({ nodes }, { clusterAutoscaler: { nodeGroups } });
    expect(nodePools.map(({ name, minNodes }) => [name, minNodes])).to.deep.equal([
      ['idle', 1],
      ['we', undefined],
      ['web', 2],
      ['web-large', 1],
    ]);
  });

  it('groups the pods that take up room by their shape', () => {
    const initContainers = [
      container('logs', '100m', { restartPolicy: 'Always' }),
      container('migrate', '1'),
      container('late', '2', { restartPolicy: 'Always' }),
    ];
    const { podGroups } = build({
      pods: [
        pod('one'),
        pod('same', { containers: [container('app', '0.5')] }),
        pod('done', { phase: 'Succeeded' }),
        pod('unscheduled', { nodeName: undefined }),
        pod('daemon', { owner: 'DaemonSet', initContainers, overhead: { memory: '64Mi' } }),
      ],
    });
    const requests = (name, cpu) => ({ name, requests: { cpu } });
    expect(podGroups).to.deep.equal([
      {
        owner: { apiVersion: 'apps/v1', kind: 'DaemonSet', namespace: 'shop', name: 'owner' },
        nodePool: 'web',
        daemonSet: true,
        count: 1,
        containers: [requests('app', '500m'), requests('logs', '100m'), requests('late', '2')],
        initRequests: { cpu: '1100m' },
        overhead: { memory: '64Mi' },
      },
      {
        owner: { apiVersion: 'apps/v1', ...WEB },
        workload: WEB,
        nodePool: 'web',
        count: 2,
        containers: [requests('app', '500m')],
      },
    ]);
  });

  const disk = [{ name: 'cache', emptyDir: {} }];
  const BLOCKERS = {
    pods: [
      pod('pinned', { annotations: { 'karpenter.sh/do-not-disrupt': 'true', [`${CA}/safe-to-evict`]: 'false' } }),
      pod('disk', { volumes: disk }),
      pod('host', { volumes: [{ hostPath: {} }] }),
      pod('memory', { volumes: [{ emptyDir: { medium: 'Memory' } }] }),
      pod('safe', { volumes: disk, annotations: { [`${CA}/safe-to-evict`]: 'true' } }),
      pod('listed', { volumes: disk, annotations: { [`${CA}/safe-to-evict-local-volumes`]: 'tmp,cache' } }),
      pod('daemon', { owner: 'DaemonSet', volumes: disk }),
      pod('static', { owner: 'Node', volumes: disk, annotations: { 'kubernetes.io/config.mirror': 'x' } }),
    ],
    budgets: [
      budget('tight', 'ReplicaSet', 0),
      budget('roomy', 'ReplicaSet', 1),
      budget('unused', 'Job', 0),
      budget('other', 'Node', 0),
    ],
  };

  it('names what holds a node', () => {
    const { pods, pdbs } = build(BLOCKERS);
    expect(pods.map(({ name, reasons }) => [name, ...reasons])).to.deep.equal([
      ['disk', 'local-storage'],
      ['host', 'local-storage'],
      ['pinned', 'do-not-disrupt', 'safe-to-evict-false'],
    ]);
    expect(pdbs.map(({ name, workload }) => [name, workload])).to.deep.equal([
      ['other', undefined],
      ['tight', WEB],
    ]);
  });

  it('is the same for the same state, in any order and at any time', () => {
    const state = { ...BLOCKERS, nodes: ['a', 'b', 'c'].map((name) => node(name, { agentpool: name })) };
    const shuffled = (list) => fc.shuffledSubarray(list, { minLength: list.length });
    const states = fc.record({
      now: fc.nat(),
      pods: shuffled(state.pods),
      budgets: shuffled(state.budgets),
      nodes: shuffled(state.nodes),
    });
    fc.assert(
      fc.property(states, (other) => sameCapacity(build(state), build(other))),
      { seed: 3 },
    );
    expect([sameCapacity(build(state), build(BLOCKERS)), sameCapacity(undefined, build(state))]).to.not.include(true);
  });

  it('says when a list was cut', () => {
    const withPods = (length) => build({ pods: Array.from({ length }, (_, n) => pod(`p${n}`, { volumes: disk })) });
    const [full, over] = [withPods(500), withPods(501)];
    expect([full.truncated, over.truncated, over.pods.length, over.podGroups[0].count]).to.deep.equal([
      false,
      true,
      500,
      501,
    ]);
  });

  it("reads both forms of the Cluster Autoscaler's status, and survives damage to either", () => {
    for (const text of [AS_YAML, AS_TEXT]) {
      expect(parseAutoscalerStatus(text)).to.deep.equal({
        status: 'Healthy',
        scaleDown: 'NoCandidates',
        lastProbeTime: '2026-05-02T10:00:05Z',
        nodeGroups: [{ name: 'eks-web-1ac2', minSize: 2, maxSize: 10 }],
      });
      const property = fc.property(fc.nat(text.length), fc.nat(30), fc.string(), (from, length, noise) => {
        const damaged = text.slice(0, from) + noise + text.slice(from + length);
        build({}, { clusterAutoscaler: parseAutoscalerStatus(damaged) });
      });
      fc.assert(property, { seed: 3, numRuns: 200 });
    }
  });
});

describe('reading capacity from a real API server', () => {
  needsCluster();
  const NODE_POOLS = resource('karpenter.sh/v1', 'NodePool', 'nodepools');
  const CRDS = resource('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'customresourcedefinitions');
  const STATUS = { namespace: 'kube-system', name: 'cluster-autoscaler-status' };
  const definition = { name: 'nodepools.karpenter.sh' };
  let cluster;
  before(async () => (cluster = await sharedCluster()));
  after(() => Promise.all([cluster?.client.delete(CONFIG_MAPS, STATUS), cluster?.client.delete(CRDS, definition)]));
  const readAs = async (namespace, account) => {
    const { client } = await connect({ kubeconfig: await cluster.kubeconfigFor(namespace, account) });
    return asJson(await readCapacity({ ...STATE, client }));
  };

  it("finds each autoscaler once it is there, with the agent's own rights", async () => {
    await cluster.kubectl(['apply', '-f', join(ROOT, 'deploy/agent/rbac.yaml')]);
    expect((await eventually(() => readAs('allot', 'allot-agent'))).autoscalers).to.deep.equal([]);

    const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
    const versions = [{ name: 'v1', served: true, storage: true, schema }];
    const names = { kind: 'NodePool', plural: 'nodepools' };
    await cluster.client.create(CRDS, {
      metadata: definition,
      spec: { group: 'karpenter.sh', scope: 'Cluster', names, versions },
    });
    const disruption = {
      consolidationPolicy: 'WhenEmpty',
      consolidateAfter: '1m',
      budgets: [{ nodes: '0', reasons: ['Drifted'] }],
    };
    const requirements = [
      { key: 'karpenter.sh/capacity-type', operator: 'In', values: ['spot', 'on-demand'] },
      { key: 'node.kubernetes.io/instance-type', operator: 'NotIn', values: ['t3.nano'] },
    ];
    const spec = { replicas: 2, disruption, template: { spec: { requirements } } };
    await eventually(() => cluster.client.create(NODE_POOLS, { metadata: { name: 'any' }, spec }));
    await cluster.client.create(CONFIG_MAPS, { metadata: STATUS, data: { status: AS_YAML } });

    const report = await readAs('allot', 'allot-agent');
    expectSchema('CapacityReport', report);
    expect(report.autoscalers.map(({ kind, status }) => [kind, status])).to.deep.equal([
      ['karpenter', undefined],
      ['cluster-autoscaler', 'Healthy'],
    ]);
    const object = { apiVersion: 'karpenter.sh/v1', kind: 'NodePool', name: 'any' };
    expect(report.nodePools).to.deep.equal([
      {
        name: 'any',
        autoscaler: 'karpenter',
        object,
        minNodes: 2,
        capacityTypes: ['on-demand', 'spot'],
        ...disruption,
      },
      { name: 'web', autoscaler: 'cluster-autoscaler', minNodes: 2, maxNodes: 10 },
    ]);
  });

  it('does not take a refusal for the absence of an autoscaler', async () => {
    expect(await readAs('default', 'default').catch((error) => error)).to.include({ status: 403 });
  });
});
