// Times hand-overs on a built hub with PostgreSQL and 200 exporters: from a holder's DeleteLease, through the exporter's
// `leased=false` and its report of Available, until it hears of the next lease.
import { ExporterStatus } from '../generated/proto/jumpstarter/v1/common.ts';
import { connect, leaseOf, seconds } from '../test/leases/grpc/lab.ts';
import { enrol } from '../test/leases/support/jmp.ts';
import { ok } from '../test/support/api.ts';
import { makeCertificate } from '../test/support/certificates.ts';
import { startGrpcHub } from './grpc-hub.ts';
import { benchmark, printRatios, quantile } from './measuring.ts';

const EXPORTERS = 200;
const BOARDS = 10;
const CLIENTS = 20;
const [FEW, MANY] = [100, 1000];
const SAMPLES = 1000;
const WARM_UP = 100;
/** Jumpstarter tries a waiting lease again once a second. */
const BASELINE_MS = 1000;
const TARGET = { ofBaseline: 0.1, ofFew: 2 };

const namespace = 'lab';
const parent = `namespaces/${namespace}`;

async function furnish(hub) {
  const join = async (kind, name, labels) =>
    connect(hub, { kind, ...(await enrol(hub, kind, { namespace, name, labels })) });
  const policies = [
    { from: [{ clientSelector: {} }] },
    { from: [{ clientSelector: { matchLabels: { urgent: 'true' } } }], priority: 1 },
  ];
  await ok(
    hub.api.createAccessPolicy({ path: { namespace }, body: { metadata: { name: 'all' }, spec: { policies } } }),
  );

  const clients = new Map();
  for (let index = 0; index < CLIENTS; index++) {
    clients.set(`client-${index}`, await join('Client', `client-${index}`, { urgent: String(index % 4 === 0) }));
  }
  let asked = 0;
  const ask = (selector) =>
    clients
      .get(`client-${asked++ % CLIENTS}`)
      .createLease({ parent, leaseId: '', lease: leaseOf({ selector, duration: seconds(7200) }) });

  const exporters = [];
  for (let index = 0; index < EXPORTERS; index++) {
    const board = `b${index % BOARDS}`;
    const calls = await join('Exporter', `bench-${index}`, { board });
    await calls.register({});
    await calls.reportStatus({ status: ExporterStatus.AVAILABLE });
    const status = calls.status();
    await status.next();
    await ask(`board=${board}`);
    exporters.push({ calls, status, selector: `board=${board}`, lease: await status.next() });
    await calls.reportStatus({ status: ExporterStatus.LEASE_READY });
  }
  return { clients, exporters, ask };
}

/** In milliseconds. Another waiter then joins, so the queue keeps its length. */
async function handOver({ clients, ask }, exporter) {
  const { calls, status, lease, selector } = exporter;
  const began = performance.now();
  const released = clients.get(lease.clientName).deleteLease({ name: `${parent}/leases/${lease.leaseName}` });
  if ((await status.next()).leased) throw new Error('The exporter was not told that its lease is over.');
  await calls.reportStatus({ status: ExporterStatus.AVAILABLE });
  exporter.lease = await status.next();
  const took = performance.now() - began;
  await Promise.all([released, calls.reportStatus({ status: ExporterStatus.LEASE_READY }), ask(selector)]);
  return took;
}

async function measure(lab) {
  const times = [];
  for (let index = 0; index < WARM_UP + SAMPLES; index++)
    times.push(await handOver(lab, lab.exporters[index % EXPORTERS]));
  return quantile(times.slice(WARM_UP), 0.99);
}

await benchmark(async () => {
  const lab = await furnish(await startGrpcHub(await makeCertificate('bench')));
  const results = {};
  let waiting = 0;
  for (const waiters of [FEW, MANY]) {
    while (waiting < waiters) await lab.ask(`board=b${waiting++ % BOARDS}`);
    results[waiters] = await measure(lab);
  }
  printRatios({
    [`Hand-over p99 with ${MANY} waiters, ms, beside a retry each second`]: {
      measured: results[MANY],
      baseline: BASELINE_MS,
      atMost: TARGET.ofBaseline,
    },
    [`The same, beside ${FEW} waiters`]: { measured: results[MANY], baseline: results[FEW], atMost: TARGET.ofFew },
  });
});
