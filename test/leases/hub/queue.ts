import { expect } from 'chai';
import { requireConnectable } from '../../../modules/leases/domain/access.ts';
import { noteUse } from '../../../modules/leases/hub/activity.ts';
import { releaseAsExporter } from '../../../modules/leases/hub/exporter-session.ts';
import { expectProblem, ok } from '../../support/api.ts';
import { eventually } from '../../support/programs.ts';
import { conditionOf, inSeconds, newLab, playExporter } from '../support/labs.ts';

const from = (matchLabels) => [{ clientSelector: { matchLabels } }];

/** The hub has a grace of one second for exporters, and gives spot leases one second's notice. */
export function queueTests(hub) {
  let lab, ci;
  beforeEach(async () => {
    lab = newLab(hub);
    ci = await lab.addClient('ci');
  });

  it('grants a free device before the call returns, and hands it over with "no lease" in between', async () => {
    const bench = await lab.addExporter('bench');
    const first = await ci.take({ tags: { run: '7' } });
    expect(first.status).to.deep.include({
      ended: false,
      exporterRef: { name: 'bench' },
      priority: 0,
      spotAccess: false,
    });
    expect(first.status.conditions.at(-1)).to.include({ type: 'Ready', status: 'True' });
    expect(first.metadata.labels).to.deep.equal({ board: 'mock', 'metadata.jumpstarter.dev/run': '7' });
    expect((await lab.exporter('bench')).status.leaseRef).to.deep.equal({ name: first.metadata.name });

    const second = await ci.take();
    const waiting = ci.getLease({ path: lab.pathOf(second), query: { wait: 50 } });
    await bench.hears(first);
    expect(conditionOf(await ci.release(first), 'Ready')).to.include({ status: 'False', reason: 'Released' });
    expect((await ok(waiting)).status.exporterRef).to.deep.equal({ name: 'bench' });
    await bench.hears(second);
    expect(bench.told).to.deep.equal([false, first.metadata.name, false, second.metadata.name]);
  });

  it('serves by priority, then arrival, and lets no waiter hold up one who wants another device', async () => {
    const release = await lab.addClient('release', { urgent: 'yes' });
    await lab.addPolicy('all', [{ from: from({}) }, { from: from({ urgent: 'yes' }), priority: 10 }]);
    await lab.addExporter('bench');
    await lab.addExporter('other', { board: 'other' });
    let holder = await ci.take();
    const [early, late, urgent] = [await ci.take(), await ci.take(), await release.take()];
    expect((await ci.take({ selector: { matchLabels: { board: 'other' } } })).status.exporterRef.name).to.equal(
      'other',
    );

    const shown = await Promise.all([urgent, early, late].map(lab.get));
    expect(shown.map(({ status }) => status.queuePosition)).to.deep.equal([1, 2, 3]);
    expect(conditionOf(shown[1], 'Pending')).to.include({
      status: 'True',
      reason: 'NotAvailable',
      message: 'Place 2 of 3 in the queue. Of 1 matching exporter: 1 leased.',
    });
    for (const next of [urgent, early, late]) {
      await eventually(async () => (await lab.exporter('bench')).status.exporterStatus === 'LeaseReady');
      await ok(hub.api.releaseLease({ path: lab.pathOf(holder) }));
      holder = await lab.granted(next);
    }
  });

  it('grants nothing while the clean-up hook runs', async () => {
    const bench = await lab.addExporter('bench', undefined, { manual: true });
    const [first, second] = [await ci.take(), await ci.take()];
    await bench.hears(first);
    await bench.report('LeaseReady');
    await ci.release(first);
    await bench.hears(false);
    await bench.report('AfterLeaseHook');
    expect(conditionOf(await lab.get(second), 'Pending').reason).to.equal('NotReady');
    await bench.report('Available');
    expect((await lab.get(second)).status.exporterRef.name).to.equal('bench');
  });

  it('takes an early Available for readiness, and not for a release', async () => {
    const bench = await lab.addExporter('bench', undefined, { manual: true });
    const [first, second] = [await ci.take(), await ci.take()];
    await bench.hears(first);
    await bench.report('Available');
    expect((await lab.get(first)).status.ended).to.equal(false);
    await ci.release(first);
    await bench.hears(second);
    expect(bench.told.at(-2)).to.equal(false);
  });

  it('waits while the only match is offline, and grants when it returns', async () => {
    const token = await lab.defineExporter('bench');
    const lease = await ci.take();
    expect(conditionOf(lease, 'Pending').reason).to.equal('Offline');
    await (await playExporter(hub, token)).hears(lease);
  });

  it('gives up at the bound on waiting', async () => {
    await lab.defineExporter('bench');
    const lease = await lab.ended(await ci.take({ maxWait: '1s' }));
    expect(lease.status.conditions).to.have.length(1);
    expect(conditionOf(lease, 'Unsatisfiable')).to.include({ status: 'True', reason: 'WaitTimeout' });
  });

  it('ends a lease when its time is up, and tells the exporter', async () => {
    const bench = await lab.addExporter('bench');
    const lease = await lab.ended(await ci.take({ duration: '1s' }));
    expect(conditionOf(lease, 'Ready').reason).to.equal('Expired');
    expect(lease.metadata.labels['jumpstarter.dev/lease-ended']).to.equal('true');
    await bench.hears(false);
    await expectProblem(ci.change(lease, { extendBy: '1h' }), 409, 'lease_ended');
  });

  it("shows an exporter's death, refuses to connect, and ends the lease after the grace", async () => {
    const bench = await lab.addExporter('bench');
    const lease = await ci.take();
    await bench.hears(lease);
    await bench.die();
    const { view } = await hub.modules.leases.labs.change({ namespace: lab.namespace }, () => undefined);
    const held = view.lab.leases.get(lease.metadata.name) ?? { endedAt: 0 };
    expect(() => requireConnectable(view.lab, held, 'ci', view)).to.throw(/offline since|has ended/);
    expect((await lab.exporter('bench')).status.exporterStatus).to.equal('Offline');
    expect(conditionOf(await lab.ended(lease), 'Ready').reason).to.equal('ExporterLost');
  });

  it('sets an exporter aside whose hooks keep failing, until an admin takes it back', async () => {
    const bench = await lab.addExporter('bench', undefined, { manual: true });
    for (let round = 0; round < 3; round++) {
      const lease = await ci.take();
      await bench.hears(lease);
      await bench.report('BeforeLeaseHookFailed', { message: 'no power' });
      await releaseAsExporter(hub.modules.leases, bench.identity, lease.metadata.name);
      await bench.hears(false);
      await bench.report('Available');
    }
    const exporter = await lab.exporter('bench');
    expect(conditionOf(exporter, 'Degraded').reason).to.equal('HooksFailing');
    const waiter = await ci.take();
    expect(conditionOf(waiter, 'Pending').message).to.include('1 set aside');
    await ok(hub.api.updateExporter({ path: lab.pathOf('bench'), body: exporter }));
    expect((await lab.get(waiter)).status.exporterRef.name).to.equal('bench');
  });

  it('preempts a spot lease after a notice, and audits every step', async () => {
    const nightly = await lab.addClient('nightly', { spot: 'yes' });
    await lab.addClient('dev', { spot: 'no' });
    await lab.addPolicy('all', [{ from: from({ spot: 'yes' }), spotAccess: true }, { from: from({ spot: 'no' }) }]);
    await lab.addExporter('bench');
    const spot = await nightly.take();
    expect(spot.status.spotAccess).to.equal(true);
    const body = { spec: { clientRef: { name: 'dev' }, exporterRef: { name: 'bench' }, duration: '1h' } };
    await lab.granted(await ok(hub.api.createLease({ path: lab.path, body })));
    expect(conditionOf(await lab.get(spot), 'Ready').reason).to.equal('Preempted');
    const query = { targetId: `${lab.namespace}/${spot.metadata.name}`, order: 'asc' };
    const { items } = await ok(hub.api.queryConfigAudit({ query }));
    expect(items.map(({ action }) => action)).to.deep.equal(['LeaseGranted', 'LeasePreempted', 'LeaseEnded']);
  });

  it('keeps a device for a reservation, and refuses a clash up front', async () => {
    await lab.addExporter('bench');
    const beginTime = inSeconds(3600);
    const reservation = await ci.take({ beginTime });
    expect(reservation.status.reservedExporterRef).to.deep.equal({ name: 'bench' });
    const { detail } = await expectProblem(ci.ask({ beginTime: inSeconds(5000) }), 409, 'reservation_clash');
    expect(detail).to.include(new Date(Date.parse(beginTime) + 3_600_000).toISOString().replace('.000', ''));

    const long = await ci.take({ duration: '2h' });
    expect(conditionOf(long, 'Pending').message).to.include('1 reserved');
    const short = await ci.take({ duration: '10m' });
    expect(short.status.exporterRef.name).to.equal('bench');
    await expectProblem(ci.change(short, { extendBy: '1h' }), 409, 'reservation_clash');
  });

  it('grants a reservation when it begins', async () => {
    await lab.addExporter('bench');
    const beginTime = inSeconds(2);
    const { status } = await lab.granted(await ci.take({ beginTime }));
    expect(Date.parse(status.beginTime)).to.be.at.least(Date.parse(beginTime));
    expect(Date.parse(status.expiresAt) - Date.parse(beginTime)).to.equal(3_600_000);
  });

  it('reclaims an idle lease, and stores the use of one that is not', async () => {
    await lab.configure({ idleTimeout: '1h' });
    await lab.addExporter('bench');
    const lease = await ci.take();
    noteUse(hub.modules.leases, lab.namespace, lease.metadata)();
    await eventually(
      async () => (await hub.modules.leases.labs.read(lab.namespace)).lab.leases.get(lease.metadata.name).activeAt,
    );
    await lab.configure({ idleTimeout: '1s' });
    expect(conditionOf(await lab.ended(lease), 'Ready').reason).to.equal('Idle');
  });

  it("ends an exporter's stream when another takes over, or when its token is replaced", async () => {
    const first = await lab.addExporter('bench');
    const second = await playExporter(hub, first.token);
    expect((await first.finished).code).to.equal('stream_replaced');
    expect((await lab.exporter('bench')).status.exporterStatus).to.equal('Available');
    await ok(hub.api.issueExporterCredential({ path: lab.pathOf('bench') }));
    expect((await second.finished).code).to.equal('invalid_token');
    expect((await lab.exporter('bench')).status.exporterStatus).to.equal('Offline');
  });
}
