// A client and an exporter that speak gRPC from this process.
import { randomUUID } from 'node:crypto';
import { expect } from 'chai';
import { Lease } from '../../../generated/proto/jumpstarter/client/v1/client.ts';
import { ExporterStatus } from '../../../generated/proto/jumpstarter/v1/common.ts';
import { DriverInstanceReport } from '../../../generated/proto/jumpstarter/v1/controller.ts';
import { once } from '../../support/cleanup.ts';
import { ENGINES, startTestHub } from '../../support/hub.ts';
import { addressOf, complete, grpcAt, withGrpc } from '../support/grpc.ts';
import { enrol } from '../support/jmp.ts';

/** For every test that neither stops its hub nor needs two. Each takes a namespace of its own. */
export const sharedHub = once(async () => startTestHub(await ENGINES.embedded(), withGrpc()));

export const seconds = (count) => ({ seconds: count, nanos: 0 });
export const leaseOf = (fields) => complete(Lease, fields);
export const typesOf = ({ conditions }) => conditions.map(({ type, status, reason }) => `${type}=${status}/${reason}`);

export function connect(hub, { kind, namespace, name, token }, headers = {}) {
  return grpcAt(addressOf(hub), {
    authorization: `Bearer ${token}`,
    'jumpstarter-kind': kind,
    'jumpstarter-namespace': namespace,
    'jumpstarter-name': name,
    ...headers,
  });
}

export function openStream(hub, { routerToken }) {
  return grpcAt(addressOf(hub), { authorization: `Bearer ${routerToken}` }).stream();
}

/** A namespace with the client `ci` and the Available exporter `bench`. */
export async function newLab(hub) {
  const namespace = `lab-${randomUUID().slice(0, 8)}`;
  const parent = `namespaces/${namespace}`;
  const join = async (kind, name, labels) => {
    const identity = { kind, ...(await enrol(hub, kind, { namespace, name, labels })) };
    return { ...connect(hub, identity), identity };
  };
  const [client, exporter] = [await join('Client', 'ci'), await join('Exporter', 'bench', { board: 'mock' })];
  await exporter.register({ reports: [complete(DriverInstanceReport, { uuid: randomUUID() })] });
  await exporter.reportStatus({ status: ExporterStatus.AVAILABLE });
  const status = exporter.status();
  expect(await status.next()).to.include({ leased: false });

  const create = (fields = {}, leaseId = '', as = client) =>
    as.createLease({ parent, leaseId, lease: leaseOf({ selector: 'board=mock', duration: seconds(600), ...fields }) });
  return { hub, namespace, parent, client, exporter, status, join, create };
}

/** The same, with a lease that the exporter is ready for. `tunnel` returns both ends of a new one. */
export async function newLeasedLab(hub, fields) {
  const lab = await newLab(hub);
  const leaseName = 'held';
  const { name } = await lab.create(fields, leaseName);
  expect(await lab.status.next()).to.include({ leased: true, leaseName });
  await lab.exporter.reportStatus({ status: ExporterStatus.LEASE_READY });
  const listen = once(() => lab.exporter.listen({ leaseName }));
  const dial = async (as = lab.client) => {
    const [forExporter, forClient] = await Promise.all([listen().next(), as.dial({ leaseName })]);
    return { forClient, forExporter };
  };
  const tunnel = async (as) => {
    const { forClient, forExporter } = await dial(as);
    const ends = { near: openStream(hub, forClient), far: openStream(hub, forExporter) };
    await expectToCarry(ends);
    return ends;
  };
  return { ...lab, name, leaseName, listen, dial, tunnel };
}

export async function expectToCarry({ near, far }) {
  for (const [from, to] of [
    [near, far],
    [far, near],
  ]) {
    const text = randomUUID();
    from.write({ payload: Buffer.from(text) });
    expect(Buffer.from((await to.next()).payload).toString()).to.equal(text);
  }
}
