import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { NODES } from '../../../platform/adapters/kubernetes/resources.ts';
import { isReady } from '../../../platform/domain/kubernetes/pods.ts';
import { MIB, parseQuantity } from '../../../platform/domain/quantity.ts';
import { rerun } from '../../support/api.ts';
import { ROOT } from '../../support/programs.ts';
import { subjectOf } from '../applying/subject.ts';
import { labWithKubelet } from './lab.ts';
import { kubeconfigWithMetrics } from './metrics-route.ts';
import { GROWN_MIB, WORKLOADS } from './workloads.ts';

/** Milliseconds after a change, before which throttling does not count. */
const THROTTLING_COUNTS_AFTER = 120_000;

const sharesOf = (millicores) => Math.floor((millicores * 1024) / 1000);
const memory = (amount) => ({ requests: { memory: amount }, limits: { memory: amount } });

describe('the agent with a real kubelet', () => {
  let lab;
  before(async () => {
    lab = await labWithKubelet();
    await lab.cluster.kubectl(['apply', '-f', join(ROOT, 'deploy/agent/optional/kubelet-metrics.yaml')]);
    await lab.useAgent({ 'kubelet-metrics': true, kubeconfig: await kubeconfigWithMetrics(lab) });
  });
  after(() => lab?.stopAgents());

  async function deploy(namespace) {
    await lab.cluster.newNamespace(namespace);
    const app = subjectOf(lab, namespace, WORKLOADS[namespace]);
    await app.deploy();
    const pod = async () => (await app.pods())[0];
    return Object.assign(app, {
      pod,
      load: WORKLOADS[namespace].load,
      container: async () => (await pod()).status.containerStatuses[0],
      cgroup: async () => lab.node.cgroupOf((await pod()).metadata, 'app'),
    });
  }

  const restored = (app) => app.until(async () => !(await app.record()).status.restore);

  /** The node may restart a killed container once more with the low limit, before it hears of the rollback. */
  const hasRoomAgain = (app) => app.until(async () => (await app.cgroup()).memoryLimitBytes > GROWN_MIB * MIB);

  /** The container now holds what it was killed for. */
  function holdsLoad(app) {
    return app.until(async () => {
      const pod = await app.pod();
      return isReady(pod) && (await lab.node.peakMemoryOf(pod.metadata, 'app')) >= GROWN_MIB * MIB;
    });
  }

  it('resizes the cgroup of a running container, and restores its memory after an OOM kill', async () => {
    const app = await deploy('growing');
    const [{ metadata }, { containerID }] = [await app.pod(), await app.container()];
    expect(await app.cgroup()).to.include({ cpuShares: sharesOf(200), memoryLimitBytes: 200 * MIB });

    await app.policy();
    await app.inPhase('Applied');
    expect(await app.cgroup()).to.include({ cpuShares: sharesOf(115), memoryLimitBytes: 116 * MIB });
    expect(await app.container()).to.include({ containerID, restartCount: 0 });
    expect(await app.events('applied')).to.have.length(1);

    app.load();
    await app.inPhase('RolledBack', 'OOMKills');
    await hasRoomAgain(app);
    await restored(app);
    app.load();
    await holdsLoad(app);
    expect(await app.cgroup()).to.include({ cpuShares: sharesOf(115), memoryLimitBytes: 200 * MIB });
    expect((await app.pod()).metadata.uid).to.equal(metadata.uid);
    expect((await app.container()).lastState.terminated).to.include({ reason: 'OOMKilled', exitCode: 137 });
    expect(await app.event('rolled_back', 'OOMKills')).to.deep.include({
      resources: ['memory'],
      containers: [{ name: 'app', from: memory('116Mi'), to: memory('200Mi') }],
    });
    expect(await app.events('failed')).to.deep.equal([]);
  });

  // A kubelet that gets a resize while the container is down leaves the pod's own cgroup as it was, and reports success.
  it('ends a crash loop in which the container is OOM-killed as soon as it starts', async () => {
    const app = await deploy('looping');
    await app.policy();
    await app.inPhase('Applied');

    app.load();
    await app.inPhase('RolledBack', 'OOMKills');
    await holdsLoad(app);
    expect(lab.node.cgroupOfPod(await app.pod())).to.include({ memoryLimitBytes: 200 * MIB });
    expect(await app.event('rolled_back', 'OOMKills')).to.deep.include({ resources: ['memory'] });
  });

  it('lifts a memory limit that it added to all of the node', async () => {
    const app = await deploy('unlimited');
    const [{ metadata }, { containerID }] = [await app.pod(), await app.container()];
    expect(await app.cgroup()).to.include({ memoryLimitBytes: undefined });

    await app.policy();
    await app.inPhase('Applied');
    expect(await app.cgroup()).to.include({ memoryLimitBytes: 116 * MIB });
    expect(await app.container()).to.include({ containerID, restartCount: 0 });

    app.load();
    await app.inPhase('RolledBack', 'OOMKills');
    await hasRoomAgain(app);
    await restored(app);
    app.load();
    await holdsLoad(app);
    const { allocatable } = (await lab.cluster.client.get(NODES, lab.node)).status;
    expect((await app.cgroup()).memoryLimitBytes).to.be.closeTo(parseQuantity(allocatable.memory, 'memory'), MIB);
    expect((await app.pod()).metadata.uid).to.equal(metadata.uid);
    expect(await app.event('rolled_back', 'OOMKills')).to.deep.include({ resources: ['memory'] });
    expect(await app.events('failed')).to.deep.equal([]);
  });

  it("restores CPU when the kubelet's metrics show throttling", async () => {
    const app = await deploy('spinning');
    const { containerID } = await app.container();
    const declared = { cpuShares: sharesOf(200), cpuLimitMillicores: 400 };
    expect(await app.cgroup()).to.include(declared);

    await app.policy({ cpu: { limits: 'ratio', limitRatio: '2' } });
    await app.until(async () => {
      // The hub sizes for the ratio once the agent has reported it.
      await rerun(lab.hub.api, lab.name);
      return (await app.record()).status.phase === 'Applied';
    });
    expect(await app.cgroup()).to.include({ cpuShares: sharesOf(115), cpuLimitMillicores: 230 });

    app.load();
    await sleep(THROTTLING_COUNTS_AFTER - 30_000);
    expect((await app.record()).status.phase).to.equal('Applied');
    await app.inPhase('RolledBack', 'Throttling');
    await restored(app);
    expect(await app.cgroup()).to.include({ ...declared, memoryLimitBytes: 116 * MIB });
    expect(await app.container()).to.include({ containerID, restartCount: 0 });
    const { resources, details } = await app.event('rolled_back', 'Throttling');
    expect(resources).to.deep.equal(['cpu']);
    expect(Number(details.throttlingRatio)).to.be.above(0.5);
  });
});
