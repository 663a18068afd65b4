import { expect } from 'chai';
import { requireConnectable } from '../../../modules/leases/domain/access.ts';
import { formatTime } from '../../../platform/domain/time.ts';
import { conditionOf } from '../support/labs.ts';
import { START, World } from './world.ts';

const everybody = [{ clientSelector: {} }];
const only = (role) => [{ clientSelector: { matchLabels: { role } } }];

describe('the scheduler', () => {
  let world;
  const reasonOf = (name) => world.lease(name).endReason;
  const connect = (name, client = 'dev') => requireConnectable(world.lab, world.lease(name), client, world.moment);
  beforeEach(() => {
    world = new World();
    for (const role of ['dev', 'nightly']) world.define('clients', role, { role });
    world.addExporter('bench');
  });

  for (const [reason, spec, words] of [
    ['NoAccess', { selector: { matchLabels: { board: 'typo' } } }, 'No exporter has the labels board=typo'],
    ['ExporterNotFound', { exporterRef: { name: 'gone' } }, 'no exporter gone'],
    ['SelectorMismatch', { exporterRef: { name: 'off' } }, 'lacks the labels board=mock'],
    ['ExporterDisabled', { selector: {}, exporterRef: { name: 'off' } }, 'allowDisabled'],
    ['AllDisabled', { selector: { matchLabels: { board: 'old' } }, allowDisabled: true }, 'is disabled'],
  ]) {
    it(`ends a lease as ${reason} at once`, () => {
      world.define('exporters', 'off', { board: 'old' }, { enabled: false });
      const condition = conditionOf(world.show(world.ask('dev', spec)), 'Unsatisfiable');
      expect(condition.reason).to.equal(reason);
      expect(condition.message).to.include(words);
    });
  }

  it('grants a disabled exporter to whoever names it and allows that', () => {
    world.define('exporters', 'bench', { board: 'mock' }, { enabled: false });
    expect(world.lease(world.ask('dev', { exporterRef: { name: 'bench' }, allowDisabled: true })).exporter).to.equal(
      'bench',
    );
  });

  it('refuses by default once there is a policy, and says what would be allowed', () => {
    const policies = [{ from: only('dev'), maximumDuration: '30m', description: 'Developers, for half an hour' }];
    world.define('policies', 'short', {}, { policies });
    expect(world.lease(world.ask('dev')).endMessage).to.include('at most 30m0s, and this is 1h0m0s');
    expect(world.lease(world.ask('nightly')).endMessage).to.include('Developers, for half an hour');
  });

  it('leaves a granted lease alone when policies and labels change, and ends it when its exporter or client goes', () => {
    world.addExporter('second');
    const [first, second] = [world.ask('dev'), world.ask('nightly')];
    world.define('policies', 'nobody', {}, { policies: [] });
    world.define('exporters', 'bench', {}, { enabled: false });
    expect([first, second].map(reasonOf)).to.deep.equal([undefined, undefined]);
    world.change(({ exporters, clients }) => [exporters.delete('bench'), clients.delete('nightly')]);
    expect([first, second].map(reasonOf)).to.deep.equal(['ExporterDeleted', 'ClientDeleted']);
  });

  it('does not trust an Available from before the last lease', () => {
    const first = world.ask('dev');
    world.tell('bench');
    world.release(first);
    world.tell('bench');
    const second = world.ask('dev');
    expect(world.lease(second).exporter).to.equal(undefined);
    world.advance(30);
    expect(world.lease(second).exporter).to.equal('bench');
  });

  it('flags an exporter that stays unready with no lease, and accepts a repeated Available', () => {
    world.report('bench', 'AfterLeaseHook');
    world.advance(299);
    expect(conditionOf(world.showExporter('bench'), 'Degraded')).to.equal(undefined);
    world.advance(1);
    expect(conditionOf(world.showExporter('bench'), 'Degraded').reason).to.equal('NotReady');
    for (const state of ['Available', 'Available']) world.report('bench', state);
    expect(conditionOf(world.showExporter('bench'), 'Degraded')).to.equal(undefined);
  });

  it('sets an exporter aside only for failures in a row, and tries it again later', () => {
    const serve = (state) => {
      const lease = world.ask('dev');
      world.settle();
      world.report('bench', state);
      world.release(lease);
      world.settle();
    };
    for (const state of [
      'AfterLeaseHookFailed',
      'AfterLeaseHookFailed',
      'LeaseReady',
      'BeforeLeaseHookFailed',
      'AfterLeaseHookFailed',
    ])
      serve(state);
    expect(conditionOf(world.showExporter('bench'), 'Degraded')).to.equal(undefined);
    serve('AfterLeaseHookFailed');
    const lease = world.ask('dev');
    world.advance(899);
    expect(world.lease(lease).exporter).to.equal(undefined);
    world.advance(1);
    expect(world.lease(lease).exporter).to.equal('bench');
  });

  it('shows a lost exporter on the lease with Ready last, says why to Dial, and carries on when it returns', () => {
    const lease = world.ask('dev');
    expect(() => connect(lease)).to.throw('not ready');
    world.settle();
    world.disconnect('bench');
    expect(world.show(lease).status.conditions.map(({ type }) => type)).to.deep.equal(['Degraded', 'Ready']);
    expect(() => connect(lease)).to.throw(`The lease ends at ${formatTime(START + 300)} unless it returns`);
    world.advance(299);
    world.connect('bench');
    world.report('bench', 'LeaseReady');
    world.advance(600);
    expect(connect(lease).exporter).to.equal('bench');
    expect(() => connect(lease, 'nightly')).to.throw('Permission denied');
  });

  it("counts the hub's downtime neither as an exporter's death nor as idleness", () => {
    world.settings.idleTimeout = 600;
    world.addExporter('second');
    const [lost, idle] = [world.ask('dev'), world.ask('dev')];
    world.disconnect('bench');
    world.now = world.upSince = START + 1800;
    world.advance(299);
    expect([lost, idle].map(reasonOf)).to.deep.equal([undefined, undefined]);
    world.advance(301);
    expect([lost, idle].map(reasonOf)).to.deep.equal(['ExporterLost', 'Idle']);
  });

  it('ends a lease that is in use at its hard limit', () => {
    world.settings.idleTimeout = 600;
    const lease = world.ask('dev');
    for (let minute = 5; minute < 60; minute += 5) {
      world.advance(300);
      world.change(({ leases }) => leases.set(lease, { ...leases.get(lease), activeAt: world.now }));
    }
    world.advance(300);
    expect(world.lease(lease)).to.include({ endReason: 'Expired', endedAt: START + 3600 });
  });

  describe('with spot leases', () => {
    beforeEach(() => {
      world.define('policies', 'all', {}, { policies: [{ from: everybody, spotAccess: true }, { from: only('dev') }] });
    });

    it('preempts one for one waiter, the newest, also while its exporter cleans up', () => {
      world.addExporter('second');
      const older = world.ask('nightly');
      world.advance(10);
      const newer = world.ask('nightly');
      world.settle();
      const firm = world.ask('dev');
      expect(conditionOf(world.show(newer), 'Preempting').message).to.include(formatTime(world.now + 60));
      world.advance(120);
      expect([reasonOf(older), world.lease(older).preemptAt]).to.deep.equal([undefined, undefined]);
      world.settle();
      expect([reasonOf(newer), world.lease(firm).exporter]).to.deep.equal(['Preempted', 'second']);
    });

    it('withdraws a notice when the waiter gives up, and gives none for another spot lease', () => {
      const spot = world.ask('nightly');
      world.ask('nightly');
      world.ask('dev', { maxWait: '30s' });
      world.advance(600);
      expect(world.show(spot).status.conditions.map(({ type, status }) => type + status)).to.deep.equal(['ReadyTrue']);
    });

    it('clears the way for a reservation on time', () => {
      const spot = world.ask('nightly');
      world.ask('dev', { beginTime: formatTime(START + 600) });
      world.advance(700);
      expect(world.lease(spot)).to.include({ endReason: 'Preempted', endedAt: START + 600 });
    });
  });

  describe('with reservations', () => {
    it('lets nobody jump the queue by reserving', () => {
      world.ask('dev');
      world.ask('dev');
      const reserving = (seconds) => () => world.ask('nightly', { beginTime: formatTime(START + seconds) });
      expect(reserving(3601)).to.throw(`The earliest free begin is ${formatTime(START + 7200)}`);
      expect(world.lease(reserving(7200)()).reserved).to.equal('bench');
    });

    it('moves one whose exporter goes offline', () => {
      world.addExporter('second');
      const lease = world.ask('dev', { beginTime: formatTime(START + 600) });
      world.disconnect('bench');
      expect(world.lease(lease).reserved).to.equal('second');
    });

    it('ends one that no device could serve in its time', () => {
      const lease = world.ask('dev', { beginTime: formatTime(START + 600) });
      world.disconnect('bench');
      world.advance(4200);
      expect(reasonOf(lease)).to.equal('WindowPassed');
    });
  });
});
