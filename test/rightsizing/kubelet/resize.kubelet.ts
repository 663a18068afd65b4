import { isDeepStrictEqual } from 'node:util';
import { expect } from 'chai';
import { PODS } from '../../../platform/adapters/kubernetes/resources.ts';
import { MIB } from '../../../platform/domain/quantity.ts';
import { eventually } from '../../support/programs.ts';
import { BUSYBOX_IMAGE } from './image.ts';
import { labWithKubelet } from './lab.ts';

describe('a real kubelet', () => {
  let cluster, node;
  before(async () => ({ cluster, node } = await labWithKubelet()));

  async function startPod(container) {
    const pod = { namespace: await cluster.newNamespace(), name: 'app' };
    const containers = [{ name: 'app', image: BUSYBOX_IMAGE, imagePullPolicy: 'Never', ...container }];
    await cluster.apply({ apiVersion: 'v1', kind: 'Pod', metadata: pod, spec: { containers } });
    return pod;
  }

  function statusWhen(pod, isWanted) {
    return eventually(async () => {
      const [status] = (await cluster.client.get(PODS, pod)).status.containerStatuses;
      return isWanted(status) && status;
    }, node.logs);
  }

  it('resizes the cgroup of a container without restarting it', async () => {
    const pod = await startPod({
      resources: { requests: { cpu: '50m', memory: '32Mi' }, limits: { cpu: '100m', memory: '64Mi' } },
    });
    const before = await statusWhen(pod, ({ state }) => state.running);
    expect(await node.cgroupOf(pod, 'app')).to.deep.equal({
      cpuShares: 51,
      cpuLimitMillicores: 100,
      memoryLimitBytes: 64 * MIB,
    });

    const resources = { requests: { cpu: '200m', memory: '64Mi' }, limits: { cpu: '300m', memory: '128Mi' } };
    const patch = JSON.stringify({ spec: { containers: [{ name: 'app', resources }] } });
    await cluster.kubectl(['patch', 'pod', pod.name, '-n', pod.namespace, '--subresource=resize', '-p', patch]);
    const after = await statusWhen(pod, (status) => isDeepStrictEqual(status.resources, resources));
    expect(await node.cgroupOf(pod, 'app')).to.deep.equal({
      cpuShares: 204,
      cpuLimitMillicores: 300,
      memoryLimitBytes: 128 * MIB,
    });
    expect(after).to.include({ containerID: before.containerID, restartCount: 0 });
  });

  it('reports a container that outgrows its memory limit as OOM-killed', async () => {
    const pod = await startPod({
      // dd holds one whole block in memory. It has to be the main process, or the kill leaves no trace.
      command: ['sh', '-c', 'sleep 2; exec dd if=/dev/zero of=/dev/null bs=64M count=1'],
      resources: { limits: { memory: '32Mi' } },
    });
    const { lastState } = await statusWhen(pod, (status) => status.lastState.terminated);
    expect(lastState.terminated).to.include({ reason: 'OOMKilled', exitCode: 137 });
  });
});
