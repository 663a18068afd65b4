import { expect } from 'chai';
import { NODES, PODS, workloadResource } from '../../../platform/adapters/kubernetes/resources.ts';
import { needsCluster, sharedCluster } from '../../support/cluster.ts';
import { eventually } from '../../support/programs.ts';

const sized = (cpu, memory) => ({ requests: { cpu, memory } });
const conditionOf = (pod, type) => pod.status.conditions?.find((condition) => condition.type === type);

describe('the stand-in node', () => {
  needsCluster();
  let cluster, client, namespace;
  before(async () => ({ client } = cluster = await sharedCluster()));
  beforeEach(async () => (namespace = await cluster.newNamespace()));

  const spec = {
    initContainers: [
      { name: 'setup', image: 'none' },
      { name: 'sidecar', image: 'none', restartPolicy: 'Always', resources: sized('10m', '16Mi') },
    ],
    containers: [
      {
        name: 'app',
        image: 'none',
        resources: sized('100m', '64Mi'),
        resizePolicy: [{ resourceName: 'memory', restartPolicy: 'RestartContainer' }],
      },
    ],
  };
  const podWhere = (holds) =>
    eventually(async () => {
      const pod = await client.get(PODS, { namespace, name: 'web' });
      return holds(pod) && pod;
    }, holds.toString.bind(holds));
  const runPod = async () => {
    await client.create(PODS, { metadata: { namespace, name: 'web' }, spec });
    return podWhere((pod) => pod.status.phase === 'Running');
  };
  const resize = (pod, resources) => {
    const body = { spec: { containers: [{ name: 'app', resources }] } };
    return client.patch(PODS, pod.metadata, { type: 'strategic', subresource: 'resize', body });
  };

  it('carries a Deployment through a rollout', async () => {
    const labels = { app: 'web' };
    await cluster.apply({
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { namespace, name: 'web' },
      spec: { replicas: 2, selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
    });
    await cluster.kubectl(['-n', namespace, 'set', 'image', 'deployment/web', 'app=next']);
    await cluster.kubectl(['-n', namespace, 'rollout', 'status', 'deployment/web']);
    await eventually(async () => (await client.list(PODS, { namespace })).length === 2);
    const { status } = await client.get(workloadResource('Deployment'), { namespace, name: 'web' });
    expect(status).to.include({ updatedReplicas: 2, availableReplicas: 2 });
  });

  it('follows a resize, restarting only where the policy asks for it', async () => {
    const pod = await runPod();
    expect(pod.status.initContainerStatuses.map(({ state }) => Object.keys(state)[0])).to.eql([
      'terminated',
      'running',
    ]);
    await resize(pod, sized('200m', '64Mi'));
    const faster = await podWhere(({ status }) => status.containerStatuses[0].resources.requests.cpu === '200m');
    expect(faster.status.containerStatuses[0].restartCount).to.equal(0);
    await resize(pod, sized('200m', '96Mi'));
    const larger = await podWhere(({ status }) => status.containerStatuses[0].resources.requests.memory === '96Mi');
    expect(larger.status.containerStatuses[0].restartCount).to.equal(1);
  });

  it('holds back a resize and readiness for as long as it is told to', async () => {
    cluster.node.behave(namespace, () => ({ ready: false, resize: 'Deferred' }));
    const pod = await runPod();
    expect(conditionOf(pod, 'Ready').status).to.equal('False');
    expect(conditionOf(pod, 'PodResizePending')).to.equal(undefined);
    await resize(pod, sized('200m', '64Mi'));
    const held = await podWhere((live) => conditionOf(live, 'PodResizePending')?.reason === 'Deferred');
    expect(held.status.containerStatuses[0].resources.requests.cpu).to.equal('100m');

    cluster.node.behave(namespace, () => ({}));
    const freed = await podWhere((live) => !conditionOf(live, 'PodResizePending'));
    expect(freed.status.containerStatuses[0]).to.deep.include({ ready: true, resources: sized('200m', '64Mi') });
  });

  it('reports a crash', async () => {
    const { status } = await cluster.node.crash(await runPod(), 'sidecar', { reason: 'OOMKilled', times: 2 });
    expect(status.initContainerStatuses[1]).to.nested.include({
      restartCount: 2,
      'lastState.terminated.reason': 'OOMKilled',
    });
  });

  it('adds a node with swap', async () => {
    await cluster.node.add(namespace, { swap: true, taints: [{ key: namespace, effect: 'NoSchedule' }] });
    const { status } = await client.get(NODES, { name: namespace });
    await cluster.node.remove(namespace);
    expect(status.nodeInfo.swap.capacity).to.be.above(0);
  });
});
