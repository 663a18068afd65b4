// Counts the built agent's runs of Helm and its writes while nothing changes for 100 Ready tenants, on a real API server.
import { setTimeout as sleep } from 'node:timers/promises';
import { TENANTS } from '../modules/tenants/adapters/custom-resources.ts';
import { sumOf } from '../platform/domain/collections.ts';
import { startTenantLab } from '../test/tenants/support/lab.ts';
import { benchmark } from './measuring.ts';
import { memoryOf } from './memory.ts';

const NAMES = Array.from({ length: 100 }, (_, index) => `team-${index}`);
const QUOTA = { cpu: '8', memory: '16Gi', storage: '50Gi' };
const INTERVAL = '5s';
const RESYNCS = 3;
const PATIENCE_SECONDS = 900;

async function until(what, holds) {
  const deadline = Date.now() + PATIENCE_SECONDS * 1000;
  while (!(await holds())) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await sleep(500);
  }
}

/** Everything that happens from before `start` until each tenant has had its passes. */
async function measureResyncs(lab, proxy, start) {
  const [requestsBefore, runsBefore] = [proxy.requests.length, lab.helmRuns().length];
  const agent = await start();
  const requests = () => proxy.requests.slice(requestsBefore);
  // A pass over a Ready tenant ends by reading its kubeconfig.
  const passesOver = (name) => requests().filter(({ url }) => url.pathname.endsWith(`/secrets/vc-${name}`)).length;
  await until(`${RESYNCS} resyncs`, () => NAMES.every((name) => passesOver(name) >= RESYNCS));

  const passes = sumOf(NAMES, passesOver);
  const others = requests().filter(
    ({ url }) => !/\/leases|accessreviews/.test(url.pathname) && !url.searchParams.has('watch'),
  );
  const writes = others.filter(({ method }) => method !== 'GET');
  return {
    passes,
    'Helm commands (target: 0)': lab.helmRuns().length - runsBefore,
    'writes beside the Lease (target: 0)': writes.length,
    'reads a pass': Number(((others.length - writes.length) / passes).toFixed(1)),
    'peak RSS, MB': Math.round(memoryOf(agent.pid).peak),
  };
}

await benchmark(async () => {
  const lab = await startTenantLab();
  const proxy = await lab.proxy();
  const flags = { kubeconfig: proxy.kubeconfig, interval: INTERVAL };
  console.log(`Provisioning ${NAMES.length} tenants`);
  for (const name of NAMES) await lab.create(name, { resources: QUOTA });
  const began = performance.now();
  const agent = await lab.useAgent(flags);
  await until('Ready tenants', async () =>
    (await lab.client.list(TENANTS)).every(({ status }) => status?.phase === 'Ready'),
  );
  const installs = lab.helmRuns().filter((line) => line.startsWith('upgrade')).length;
  console.log(`All were Ready after ${Math.round((performance.now() - began) / 1000)} s and ${installs} installs`);

  const runs = {
    running: await measureResyncs(lab, proxy, () => agent),
    restarted: await measureResyncs(lab, proxy, () => lab.useAgent(flags)),
  };
  console.table(runs);
  const missed = Object.values(runs)
    .flatMap(Object.entries)
    .filter(([figure, count]) => figure.includes('target') && count > 0);
  if (missed.length > 0) throw new Error('The agent ran Helm or wrote while nothing changed.');
});
