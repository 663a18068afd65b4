import { pino } from 'pino';
import { hasStatus } from '../../platform/adapters/kubernetes/client.ts';
import { Informer, keyOf, nameOf } from '../../platform/adapters/kubernetes/informer.ts';
import { objectPath } from '../../platform/adapters/kubernetes/paths.ts';
import { NODES, PODS } from '../../platform/adapters/kubernetes/resources.ts';
import { Controller } from '../../platform/agent/controller.ts';
import { isSameJson } from '../../platform/domain/kubernetes/json.ts';
import { crashedStatus, runningStatus } from './stand-in-pod.ts';

const CAPACITY = { cpu: '1000', memory: '4000Gi', 'ephemeral-storage': '4000Gi', pods: '10000' };
const SWAP_BYTES = 2 ** 30;

/** Plays the kubelet of every node that it adds. No container runs: it only reports that they do. */
export async function startStandInNode(client) {
  const log = pino({ level: 'error' }, process.stderr);
  const stopping = new AbortController();
  const nodes = new Set();
  const behaviours = new Map();
  const pods = new Informer(client, PODS, { log, timing: { backoff: { first: 0.1, longest: 0.5 } } });

  const report = (pod, status) =>
    client.request('PUT', `${objectPath(PODS, pod.metadata, 'status')}?fieldManager=kubelet`, {
      body: { ...pod, status },
    });

  const tend = async (pod) => {
    const { namespace, uid, deletionTimestamp, deletionGracePeriodSeconds } = pod.metadata;
    if (deletionTimestamp) {
      const body = { gracePeriodSeconds: 0, preconditions: { uid } };
      if (deletionGracePeriodSeconds !== 0) await client.request('DELETE', objectPath(PODS, pod.metadata), { body });
    } else if (!['Succeeded', 'Failed'].includes(pod.status.phase)) {
      const status = runningStatus(pod, behaviours.get(namespace)?.(pod));
      if (!isSameJson(status, pod.status)) pods.assume(await report(pod, status));
    }
  };

  const kubelet = new Controller({
    name: 'stand-in-node',
    workers: 8,
    log,
    async reconcile(key) {
      const pod = pods.get(nameOf(key));
      try {
        if (nodes.has(pod?.spec.nodeName)) await tend(pod);
      } catch (error) {
        // Tests delete pods and restart the API server at any moment.
        if (hasStatus(error, 0, 404, 429, 503)) return { kind: 'after', seconds: 0.2 };
        throw error;
      }
      return { kind: 'done' };
    },
  });
  const revisit = (list) => list.forEach((pod) => kubelet.enqueue(keyOf(pod.metadata)));
  pods.onChange((pod) => pod && revisit([pod]));
  await pods.start(stopping.signal);
  const finished = kubelet.run(stopping.signal);

  const node = {
    name: 'stand-in',

    /** `decide(pod)` returns `{ ready, resize }`, where `resize` is Infeasible, Deferred or InProgress. */
    behave(namespace, decide) {
      behaviours.set(namespace, decide);
      revisit(pods.inNamespace(namespace));
    },

    async crash(pod, container, { reason = 'Error', times = 1 } = {}) {
      for (;;) {
        const live = await client.request('GET', objectPath(PODS, pod.metadata));
        try {
          return await report(live, crashedStatus(live, container, { reason, times }));
        } catch (error) {
          if (!hasStatus(error, 409)) throw error;
        }
      }
    },

    /** Any pod may be scheduled there, unless it has `taints` or is removed again. */
    async add(name, { labels = {}, swap = false, taints = [], allocatable } = {}) {
      nodes.add(name);
      await client.create(NODES, {
        metadata: { name, labels: { 'kubernetes.io/hostname': name, 'kubernetes.io/os': 'linux', ...labels } },
        status: {
          capacity: CAPACITY,
          allocatable: { ...CAPACITY, ...allocatable },
          conditions: [{ type: 'Ready', status: 'True', reason: 'KubeletReady' }],
          nodeInfo: { kubeletVersion: 'v1.34.3', swap: swap ? { capacity: SWAP_BYTES } : undefined },
        },
      });
      // A new node is tainted as not ready, and the controller that would lift that does not run.
      await client.patch(NODES, { name }, { type: 'merge', body: { spec: { taints } } });
      revisit(pods.list());
    },

    remove: (name) => client.delete(NODES, { name }),

    async stop() {
      stopping.abort();
      await finished;
    },
  };
  await node.add(node.name);
  return node;
}
