import { expect } from 'chai';
import fc from 'fast-check';
import { withoutData } from '../../../modules/leases/adapters/custom-resources.ts';
import { changeLease } from '../../../modules/leases/domain/changes.ts';
import { takeDefinition } from '../../../modules/leases/domain/cluster/definitions.ts';
import { editedFields, specInStep, syncedSpecOf } from '../../../modules/leases/domain/cluster/lease-spec.ts';
import { takeLeaseChange, takeNewLease } from '../../../modules/leases/domain/cluster/leases.ts';
import { SYNCED_SPEC } from '../../../modules/leases/domain/cluster/objects.ts';
import { exporterStatusToWrite, leaseStatusToWrite } from '../../../modules/leases/domain/cluster/statuses.ts';
import { emptyLab, put } from '../../../modules/leases/domain/lab.ts';
import { leaseSpecOf } from '../../../modules/leases/domain/lease-view.ts';
import { schedule } from '../../../modules/leases/domain/schedule.ts';
import { DEFAULT_LEASE_SETTINGS } from '../../../modules/leases/domain/settings.ts';
import { formatTime, HOUR, MINUTE } from '../../../platform/domain/time.ts';

const NOW = 1_800_000_000;
const GRANT = { exporter: 'bench', beginTime: formatTime(NOW - MINUTE) };
const SPEC = { clientRef: { name: 'ci' }, selector: { matchLabels: { board: 'mock' } } };
const metadataOf = (name, generation = 1) => ({
  name,
  uid: name,
  generation,
  creationTimestamp: formatTime(NOW - HOUR),
  labels: { board: 'mock' },
});

function newDraft() {
  const draft = emptyLab({ name: 'lab', version: 1, updatedAt: 0 });
  for (const [kind, name] of [
    ['clients', 'ci'],
    ['clients', 'dev'],
    ['exporters', 'bench'],
  ])
    takeDefinition(draft, kind, { metadata: metadataOf(name), spec: {} }, { origin: 'hub', uid: name, now: NOW });
  return draft;
}

function take(draft, name, spec, { grant, isImport = true } = {}) {
  const identity = {
    name,
    uid: name,
    labels: {},
    origin: 'cluster',
    createdAt: NOW,
    version: 1,
    arrival: draft.leases.size,
  };
  takeNewLease(
    draft,
    identity,
    { metadata: metadataOf(name), spec: { ...SPEC, ...spec }, grant },
    { now: NOW, isImport },
  );
  return draft.leases.get(name);
}

describe('Leases in a cluster: decisions', () => {
  it('lets the last change to a field win, from either side, however often a report is repeated', () => {
    const minutes = fc.integer({ min: 10, max: 90 });
    const step = fc.oneof(
      fc.record({ hub: minutes }),
      fc.record({ edit: minutes }),
      fc.record({ share: fc.boolean() }),
      fc.constant({ report: true }),
      fc.constant({ report: true, writeBack: true }),
    );
    const property = fc.property(fc.array(step, { maxLength: 20 }), (steps) => {
      const draft = newDraft();
      take(draft, 'job', { duration: '5m' }, { grant: GRANT });
      const held = () => draft.leases.get('job');
      let spec = { ...SPEC, duration: '5m' };
      let [generation, synced, reported, expected, isShared] = [1, spec, 1, 5, false];
      let edit;
      const write = (next) => ([spec, generation] = [next, generation + 1]);

      for (const one of [...steps, { report: true, writeBack: true }]) {
        if (one.hub) put(draft.leases, changeLease(draft, held(), { duration: (expected = one.hub) * MINUTE }, NOW));
        // An edit is the agent's to see only after the write-back of the one before.
        const isInStep = reported === generation && spec === synced;
        if (one.edit && isInStep && `${one.edit}m` !== spec.duration)
          write({ ...spec, duration: `${(edit = one.edit)}m` });
        if ('share' in one && isInStep) {
          isShared = one.share;
          write({ ...spec, sharedWith: isShared ? ['dev'] : undefined });
        }
        if (one.report) {
          const edited = editedFields({ metadata: { annotations: { [SYNCED_SPEC]: syncedSpecOf(synced) } }, spec });
          takeLeaseChange(draft, held(), { metadata: metadataOf('job', generation), spec, edited, grant: GRANT }, NOW);
          [expected, edit, reported] = [edit ?? expected, undefined, generation];
        }
        if (one.writeBack) synced = spec = specInStep(spec, leaseSpecOf(held()));
        expect(held().duration).to.equal(expected * MINUTE);
      }
      expect(held().sharedWith).to.deep.equal(isShared ? ['dev'] : []);
      expect(specInStep(spec, leaseSpecOf(held()))).to.deep.equal(spec);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("keeps the cluster's spelling of the same times", () => {
    const own = { ...SPEC, endTime: '2027-01-15T12:00:00+01:00', duration: '90m', maxWait: '60m', sharedWith: [] };
    const inStep = specInStep(own, leaseSpecOf(take(newDraft(), 'job', own)));
    expect(JSON.parse(JSON.stringify(inStep))).to.deep.equal(own);
  });

  it('lets an imported holder run out its time while its exporter is still with the old controller', () => {
    const draft = newDraft();
    take(draft, 'job', { duration: '10m', endTime: formatTime(NOW + 2 * HOUR) }, { grant: GRANT });
    const settings = { ...DEFAULT_LEASE_SETTINGS, idleTimeout: MINUTE };
    const reasonAt = (now) => schedule(draft, { now, upSince: 0, settings }).lab.leases.get('job').endReason;
    expect([reasonAt(NOW + HOUR), reasonAt(NOW + 2 * HOUR)]).to.deep.equal([undefined, 'Expired']);
  });

  it('takes over what a running exporter will not say again', () => {
    const draft = newDraft();
    const report = { metadata: metadataOf('bench'), spec: {}, devices: [{ uuid: 'power' }], state: 'LeaseReady' };
    const repeat = () => takeDefinition(draft, 'exporters', report, { origin: 'hub', uid: 'new', now: NOW });
    expect([repeat(), repeat()]).to.deep.equal(['updated', 'unchanged']);
    expect(draft.exporters.get('bench')).to.deep.include({ devices: report.devices, state: 'LeaseReady' });
  });

  it('never takes over two holders of one exporter', () => {
    const draft = newDraft();
    take(draft, 'first', { duration: '1h' }, { grant: GRANT });
    expect(() => take(draft, 'second', { duration: '1h' }, { grant: GRANT })).to.throw('held by the lease first');
  });

  it('imports reservations that clash, and refuses them from kubectl', () => {
    const draft = newDraft();
    const slot = { beginTime: formatTime(NOW + HOUR), duration: '1h' };
    expect([take(draft, 'first', slot).reserved, take(draft, 'second', slot).reserved]).to.deep.equal([
      'bench',
      undefined,
    ]);
    expect(() => take(draft, 'third', slot, { isImport: false })).to.throw('The earliest free begin');
  });

  it("does not let a Secret's token replace one that the hub has issued", () => {
    const draft = newDraft();
    put(draft.clients, { ...draft.clients.get('ci'), tokenHash: 'rotated', tokenSealed: 'sealed' });
    const report = { metadata: metadataOf('ci'), spec: {}, token: { sha256: 'old' } };
    expect(takeDefinition(draft, 'clients', report, { origin: 'hub', uid: 'new', now: NOW })).to.equal('unchanged');
    expect(draft.clients.get('ci').tokenHash).to.equal('rotated');
  });

  it('writes lastSeen and far places in the queue only when they have moved enough', () => {
    const seen = (time) => ({ exporterStatus: 'Available', lastSeen: formatTime(time) });
    expect(exporterStatusToWrite(seen(NOW), seen(NOW + 4 * MINUTE))).to.deep.equal(seen(NOW));
    expect(exporterStatusToWrite(seen(NOW), seen(NOW + 5 * MINUTE))).to.deep.equal(seen(NOW + 5 * MINUTE));
    const at = (queuePosition) => ({
      ended: false,
      queuePosition,
      conditions: [{ message: `place ${queuePosition}` }],
    });
    const written = (from, to) => leaseStatusToWrite(at(from), at(to)).queuePosition;
    expect([written(11, 10), written(100, 95), written(100, 90)]).to.deep.equal([10, 100, 90]);
  });

  it('keeps of any Secret at most a hash and an expiry', () => {
    const read = (name, token) =>
      withoutData({ metadata: { name }, data: { token: Buffer.from(token).toString('base64') } });
    const jwt = (claims) => `e30.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.x`;
    expect(read('ci-client', `${jwt({ exp: NOW })}\r\n`).token).to.deep.equal(
      read('ci-client', jwt({ exp: NOW })).token,
    );
    expect(read('ci-client', jwt({ exp: NOW })).token.expiresAt).to.equal(formatTime(NOW));
    expect(read('database', 'secret')).to.have.keys('metadata');
    const property = fc.property(fc.oneof(fc.jsonValue(), fc.record({ exp: fc.double() })), (claims) => {
      expect(read('ci-client', jwt(claims)).token.expiresAt ?? formatTime(0)).to.match(/^\d{4}-/);
    });
    fc.assert(property, { seed: 1 });
  });
});
