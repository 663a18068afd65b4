import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NODES, PODS } from '../../../platform/adapters/kubernetes/resources.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { eventually, freePort, ROOT, start } from '../../support/programs.ts';
import { SOCKET, startContainerd } from './containerd.ts';

const NODE_NAME = 'real-node';
const QOS_FOLDERS = ['', 'burstable', 'besteffort'];

/** Joins a real node to this control plane. */
export async function startRealNode(cluster) {
  assertRootless();
  const containerd = await startContainerd();
  const port = await freePort();
  const kubelet = startKubelet(cluster.kubeconfig, port);
  const logs = () => `containerd:\n${containerd.stderr.slice(-3000)}\nkubelet:\n${kubelet.stderr.slice(-5000)}`;
  await eventually(async () => {
    const { status } = await cluster.client.get(NODES, { name: NODE_NAME });
    return status.conditions.some(({ type, status }) => type === 'Ready' && status === 'True');
  }, logs);
  // This control plane runs without the controller that would lift the not-ready taint.
  await cluster.kubectl(['patch', 'node', NODE_NAME, '-p', '{"spec":{"taints":null}}']);

  return {
    name: NODE_NAME,
    /** Serves /metrics/cadvisor to anyone, with a self-signed certificate. */
    url: `https://127.0.0.1:${port}`,
    /** The latest lines, for explaining a failure. */
    logs,
    /** The most memory, in bytes, that a running container has held. */
    async peakMemoryOf(pod, container) {
      return cgroupReader(await cluster.client.get(PODS, pod), container)('memory.max_usage_in_bytes');
    },
    /** The pod's own cgroup caps its containers, whatever theirs say. */
    cgroupOfPod: (pod) => limitsIn(readerOf(pod)),
    /** What the kernel enforces on a running container now. `pod` needs only a namespace and a name. */
    async cgroupOf(pod, container) {
      return limitsIn(cgroupReader(await cluster.client.get(PODS, pod), container));
    },
  };
}

function assertRootless() {
  const [inside, outside] = readFileSync('/proc/self/uid_map', 'utf8').trim().split(/\s+/);
  if (inside !== '0' || outside === '0' || !process.env.NODE_IP) {
    throw new Error('A kubelet outside its sandbox would change this machine. Run: make test-kubelet');
  }
}

function startKubelet(kubeconfig, port) {
  const config = join(scratchFolder(), 'kubelet.json');
  writeFileSync(
    config,
    JSON.stringify({
      apiVersion: 'kubelet.config.k8s.io/v1beta1',
      kind: 'KubeletConfiguration',
      featureGates: { KubeletInUserNamespace: true },
      containerRuntimeEndpoint: `unix://${SOCKET}`,
      cgroupDriver: 'cgroupfs',
      address: '127.0.0.1',
      port,
      healthzPort: 0,
      authentication: { anonymous: { enabled: true }, webhook: { enabled: false } },
      authorization: { mode: 'AlwaysAllow' },
      makeIPTablesUtilChains: false,
      resolvConf: '',
      failSwapOn: false,
      imageGCHighThresholdPercent: 100,
      evictionHard: { 'memory.available': '50Mi' },
      volumePluginDir: '/var/lib/kubelet/volume-plugins',
    }),
  );
  const flags = {
    config,
    kubeconfig,
    'hostname-override': NODE_NAME,
    'node-ip': process.env.NODE_IP,
    'root-dir': '/var/lib/kubelet',
    'cert-dir': '/var/lib/kubelet/pki',
  };
  const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
  return start(join(ROOT, '.tools/kubernetes/bin/kubelet'), args);
}

function cgroupReader(pod, container) {
  const statuses = [...(pod.status.containerStatuses ?? []), ...(pod.status.initContainerStatuses ?? [])];
  const id = statuses.find(({ name }) => name === container)?.containerID?.replace('containerd://', '');
  return readerOf(pod, id ?? 'none');
}

function readerOf({ metadata }, containerId = '') {
  const cgroup = QOS_FOLDERS.map((qos) => join('kubepods', qos, `pod${metadata.uid}`, containerId)).find((path) =>
    existsSync(join('/sys/fs/cgroup/memory', path)),
  );
  if (!cgroup) throw new Error(`There is no such cgroup: ${metadata.name} is not running.`);
  return (file) => Number(readFileSync(join('/sys/fs/cgroup', file.split('.')[0], cgroup, file), 'utf8'));
}

/** A limit that is not set is undefined. */
function limitsIn(read) {
  const [quota, memory] = [read('cpu.cfs_quota_us'), read('memory.limit_in_bytes')];
  return {
    cpuShares: read('cpu.shares'),
    cpuLimitMillicores: quota < 0 ? undefined : (quota * 1000) / read('cpu.cfs_period_us'),
    memoryLimitBytes: Number.isSafeInteger(memory) ? memory : undefined,
  };
}
