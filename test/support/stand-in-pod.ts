// What a kubelet would report about a pod, as a function of the pod alone.

const RESIZE_CONDITIONS = {
  Infeasible: { type: 'PodResizePending', reason: 'Infeasible', message: "Node didn't have enough capacity" },
  Deferred: { type: 'PodResizePending', reason: 'Deferred', message: "Node didn't have enough resource" },
  InProgress: { type: 'PodResizeInProgress' },
};

const now = () => new Date().toISOString().replace(/\.\d+Z$/, 'Z');
const statusesOf = ({ status }) => [...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])];
const isSidecar = (container) => container.restartPolicy === 'Always';

function changedResources(wanted = {}, actual = {}) {
  return ['cpu', 'memory'].filter((name) =>
    ['requests', 'limits'].some((side) => wanted[side]?.[name] !== actual[side]?.[name]),
  );
}

function restarted(status, { reason, exitCode, times }) {
  return {
    ...status,
    restartCount: status.restartCount + times,
    state: { running: { startedAt: now() } },
    lastState: { terminated: { reason, exitCode, startedAt: status.state.running?.startedAt, finishedAt: now() } },
  };
}

function started({ name, image, resources = {} }) {
  const state = { running: { startedAt: now() } };
  const allocatedResources = resources.requests;
  return { name, image, imageID: image, started: true, restartCount: 0, state, resources, allocatedResources };
}

function completed(container) {
  const terminated = { reason: 'Completed', exitCode: 0, startedAt: now(), finishedAt: now() };
  return { ...started(container), ready: true, started: false, state: { terminated } };
}

function resized(container, status, resize) {
  const { resources = {}, resizePolicy = [] } = container;
  const changed = changedResources(resources, status.resources);
  if (changed.length === 0 || resize === 'Infeasible' || resize === 'Deferred') return status;
  const allocated = { ...status, allocatedResources: resources.requests };
  if (resize === 'InProgress') return allocated;
  const restarts = resizePolicy.some(
    (policy) => changed.includes(policy.resourceName) && policy.restartPolicy === 'RestartContainer',
  );
  return {
    ...(restarts ? restarted(allocated, { reason: 'Completed', exitCode: 0, times: 1 }) : allocated),
    resources,
  };
}

function conditionsOf(pod, { ready, resize }) {
  const readiness = ready ? { status: 'True' } : { status: 'False', reason: 'ContainersNotReady' };
  const own = [
    { type: 'Initialized', status: 'True' },
    { type: 'Ready', ...readiness },
    { type: 'ContainersReady', ...readiness },
    ...(resize ? [{ ...RESIZE_CONDITIONS[resize], status: 'True' }] : []),
  ];
  const existing = pod.status.conditions ?? [];
  const ownTypes = [...own, ...Object.values(RESIZE_CONDITIONS)].map(({ type }) => type);
  const since = ({ type, status }) =>
    existing.find((old) => old.type === type && old.status === status)?.lastTransitionTime ?? now();
  return [
    ...existing.filter(({ type }) => !ownTypes.includes(type)),
    ...own.map((condition) => ({ ...condition, lastTransitionTime: since(condition) })),
  ];
}

export function runningStatus(pod, { ready = true, resize } = {}) {
  const reported = (container) => statusesOf(pod).find(({ name }) => name === container.name);
  const running = (container) => ({ ...resized(container, reported(container) ?? started(container), resize), ready });
  const { containers, initContainers } = pod.spec;
  const isResizing = [...containers, ...(initContainers ?? []).filter(isSidecar)].some(
    (container) => reported(container) && changedResources(container.resources, reported(container).resources).length,
  );
  return {
    ...pod.status,
    phase: 'Running',
    startTime: pod.status.startTime ?? now(),
    observedGeneration: pod.metadata.generation,
    conditions: conditionsOf(pod, { ready, resize: isResizing ? resize : undefined }),
    containerStatuses: containers.map(running),
    initContainerStatuses: initContainers?.map((container) =>
      isSidecar(container) ? running(container) : (reported(container) ?? completed(container)),
    ),
  };
}

/** The container has died and runs again. */
export function crashedStatus(pod, container, { reason, times }) {
  if (!statusesOf(pod).some(({ name }) => name === container))
    throw new Error(`The pod ${pod.metadata.name} runs no container named ${container}`);
  const exitCode = reason === 'OOMKilled' ? 137 : 1;
  const crash = (status) => (status.name === container ? restarted(status, { reason, exitCode, times }) : status);
  return {
    ...pod.status,
    containerStatuses: pod.status.containerStatuses.map(crash),
    initContainerStatuses: pod.status.initContainerStatuses?.map(crash),
  };
}
