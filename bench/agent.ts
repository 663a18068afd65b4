// Measures the built agent's memory, and its writes while nothing changes, with 5,000 pods on a real API server.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { RECORDS } from '../modules/rightsizing/adapters/custom-resources.ts';
import { PODS } from '../platform/adapters/kubernetes/resources.ts';
import { isReady } from '../platform/domain/kubernetes/pods.ts';
import { startLab } from '../test/rightsizing/applying/lab.ts';
import { ADVISED } from '../test/rightsizing/applying/manifests.ts';
import { policyOf } from '../test/rightsizing/applying/subject.ts';
import { writeKubeconfig } from '../test/support/cluster-programs.ts';
import { startClusterProxy } from '../test/support/cluster-proxy.ts';
import { deployFleet, FLEET, historyOfFleet, NAMESPACES, REPLICAS } from './fleet.ts';
import { benchmark } from './measuring.ts';
import { memoryOf, memoryOfIdleNode } from './memory.ts';

const TARGET_MB = 250;
const PULL_SECONDS = 5;
const QUIET_PULLS = 6;
const PATIENCE_SECONDS = 300;
const AUTO_PATCHED = NAMESPACES.slice(0, 2);
const TO_APPLY = FLEET.filter(({ namespace }) => AUTO_PATCHED.includes(namespace)).length;

/** Slowly, since each look lists a whole fleet. */
async function untilCount(what, expected, count) {
  const deadline = Date.now() + PATIENCE_SECONDS * 1000;
  for (let found = await count(); found !== expected; found = await count()) {
    if (Date.now() > deadline) throw new Error(`Expected ${expected} ${what}, and found ${found}.`);
    await sleep(3000);
  }
}

async function prepareLab() {
  const lab = await startLab(historyOfFleet(), { controllers: false });
  const { cluster } = lab;
  await deployFleet(cluster);
  const readyPods = async () => (await cluster.client.list(PODS)).filter(isReady).length;
  await untilCount('ready pods', FLEET.length * REPLICAS, readyPods);
  const audit = { cpu: { mode: 'audit' }, memory: { mode: 'audit' } };
  await cluster.apply(
    ...NAMESPACES.map((namespace) => policyOf(namespace, AUTO_PATCHED.includes(namespace) ? {} : audit)),
  );
  return lab;
}

async function untilApplied({ client }) {
  const isDone = ({ metadata, spec, status }) =>
    spec.source &&
    status?.phase === (AUTO_PATCHED.includes(metadata.namespace) ? 'Applied' : 'Pending') &&
    !status.outbox;
  await untilCount('settled workloads', FLEET.length, async () => (await client.list(RECORDS)).filter(isDone).length);
  const isResized = ({ status }) => status.containerStatuses[0].resources.requests.cpu === ADVISED.requests.cpu;
  await untilCount('resized pods', TO_APPLY * REPLICAS, async () => (await client.list(PODS)).filter(isResized).length);
}

/** Without `untilSettled` the agent has nothing to do, so its writes count from its start. */
async function measureAgent(lab, proxy, untilSettled) {
  const [{ user }] = JSON.parse(readFileSync(lab.kubeconfig, 'utf8')).users;
  const kubeconfig = writeKubeconfig({ cluster: proxy.endpoint, user, namespace: 'allot' });
  let earlierWrites = proxy.writes().length;
  const startedAt = performance.now();
  const agent = await lab.addAgent({ kubeconfig, interval: `${PULL_SECONDS}s`, 'lease-duration': '15s' });
  const syncSeconds = (performance.now() - startedAt) / 1000;
  await agent.said('"leading"');
  if (untilSettled) {
    await untilSettled();
    // The policies' statuses sum up the records, a moment later.
    await sleep(2 * PULL_SECONDS * 1000);
    earlierWrites = proxy.writes().length;
  }
  await sleep(QUIET_PULLS * PULL_SECONDS * 1000);
  const writes = proxy.writes().slice(earlierWrites);
  const memory = memoryOf(agent.pid);
  await lab.stopAgents();
  return { syncSeconds, memory, ...sortWrites(writes) };
}

function sortWrites(requests) {
  const writes = requests.map(({ method, url }) => `${method} ${url.pathname}`);
  const leases = writes.filter((write) => write.endsWith('/namespaces/allot/leases/allot-agent'));
  const reviews = writes.filter((write) => write.includes(' /apis/authorization.k8s.io/'));
  return { leases, reviews, others: writes.filter((write) => !leases.includes(write) && !reviews.includes(write)) };
}

function print(runs, idle) {
  const row = (figure, digits = 0) =>
    Object.fromEntries(Object.entries(runs).map(([name, run]) => [name, Number(figure(run).toFixed(digits))]));
  console.table({
    [`peak RSS, MB (target: under ${TARGET_MB})`]: row(({ memory }) => memory.peak),
    'settled RSS, MB': row(({ memory }) => memory.now),
    [`peak / idle node (${idle.toFixed(0)} MB)`]: row(({ memory }) => memory.peak / idle, 1),
    'settled / idle node': row(({ memory }) => memory.now / idle, 1),
    'seconds to first sync': row(({ syncSeconds }) => syncSeconds, 1),
    [`Lease writes in ${QUIET_PULLS} quiet pulls`]: row(({ leases }) => leases.length),
    'access reviews, which store nothing': row(({ reviews }) => reviews.length),
    'other writes (target: 0)': row(({ others }) => others.length),
  });
}

function missedTargets([name, { memory, leases, others }]) {
  return [
    memory.peak >= TARGET_MB && `${name}: the agent reached ${memory.peak.toFixed(0)} MB.`,
    leases.length === 0 && `${name}: the agent did not lead, so its silence shows nothing.`,
    others.length > 0 && `${name}: the agent wrote while nothing changed:\n${others.slice(0, 10).join('\n')}`,
  ].filter(Boolean);
}

await benchmark(async () => {
  console.log(`Creating ${FLEET.length} Deployments of ${REPLICAS} pods, ${TO_APPLY} of them in auto-patch`);
  const lab = await prepareLab();
  const proxy = await startClusterProxy(lab.cluster);
  console.log('Running the agent');
  const first = await measureAgent(lab, proxy, () => untilApplied(lab.cluster));
  console.log('Restarting the agent');
  const runs = { 'first start': first, restart: await measureAgent(lab, proxy) };
  print(runs, await memoryOfIdleNode());
  const missed = Object.entries(runs).flatMap(missedTargets);
  if (missed.length > 0) throw new Error(missed.join('\n'));
});
