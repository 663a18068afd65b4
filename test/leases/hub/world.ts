// A lab without a database, driven as the hub drives one: change a draft, then schedule.
import { changeLease, release } from '../../../modules/leases/domain/changes.ts';
import {
  isBehind,
  registered,
  reported,
  streamClosed,
  streamOpened,
  told,
} from '../../../modules/leases/domain/exporter-state.ts';
import { draftOf, emptyLab, holdersOf, put } from '../../../modules/leases/domain/lab.ts';
import { leaseView } from '../../../modules/leases/domain/lease-view.ts';
import { exporterView, viewOf } from '../../../modules/leases/domain/object-views.ts';
import { define } from '../../../modules/leases/domain/objects.ts';
import { addLease } from '../../../modules/leases/domain/request.ts';
import { schedule } from '../../../modules/leases/domain/schedule.ts';
import { DEFAULT_LEASE_SETTINGS } from '../../../modules/leases/domain/settings.ts';

export const START = 1_800_000_000;

export class World {
  now = START;
  upSince = 0;
  dueAt;
  lab = emptyLab({ name: 'lab', version: 1, updatedAt: 0 });
  history = new Map();
  #count = 0;

  /** `onRound` sees the draft and what the scheduler made of it. */
  constructor(settings = {}, onRound = () => undefined) {
    this.settings = { ...DEFAULT_LEASE_SETTINGS, ...settings };
    this.onRound = onRound;
  }

  get moment() {
    return { now: this.now, upSince: this.upSince, settings: this.settings };
  }

  change(work = () => undefined) {
    const draft = draftOf(this.lab);
    const result = work(draft);
    const { lab, dueAt } = schedule(draft, this.moment);
    this.onRound(draft, lab, dueAt);
    for (const lease of lab.leases.values()) {
      if (lease.endedAt !== undefined) this.history.set(lease.name, lease);
      if (lease.endedAt !== undefined) lab.leases.delete(lease.name);
    }
    Object.assign(this, { lab, dueAt });
    return result;
  }

  /** Stops wherever the scheduler asked to be run. */
  advance(seconds) {
    const until = this.now + seconds;
    while (this.dueAt <= until) {
      this.now = Math.max(this.now, this.dueAt);
      this.change();
    }
    this.now = until;
  }

  define(kind, name, labels = {}, spec = {}) {
    const meta = this.lab[kind].get(name) ?? this.#meta(name);
    this.change((draft) => define(draft, kind, { ...meta, labels }, spec));
  }

  addExporter(name, labels = { board: 'mock' }) {
    this.define('exporters', name, labels);
    this.connect(name);
  }

  #edit(name, edit) {
    this.change((draft) => put(draft.exporters, edit(draft.exporters.get(name), draft)));
  }

  connect(name) {
    this.#edit(name, (one) => streamOpened(registered(one, [], this.now), 'stream', this.now));
    this.report(name, 'Available');
  }

  disconnect(name) {
    this.#edit(name, (one) => streamClosed(one, 'stream', this.now));
  }

  report(name, state) {
    this.#edit(name, (one) => reported(one, { state }, this.now));
  }

  /** One message down the exporter's stream, if one is due. */
  tell(name) {
    const exporter = this.lab.exporters.get(name);
    if (!exporter.stream || !isBehind(exporter, holdersOf(this.lab).get(name))) return false;
    this.#edit(name, (one, draft) => told(one, holdersOf(draft).get(name), this.now));
    return true;
  }

  /** Every exporter hears and answers until nothing is left to say. */
  settle() {
    for (const name of this.lab.exporters.keys()) {
      while (this.tell(name)) this.report(name, this.lab.exporters.get(name).serving ? 'LeaseReady' : 'Available');
    }
  }

  ask(client, spec = {}) {
    const identity = { ...this.#meta(`lease-${this.#count}`), arrival: this.#count };
    const whole = {
      clientRef: { name: client },
      selector: { matchLabels: { board: 'mock' } },
      duration: '1h',
      ...spec,
    };
    return this.change((draft) => addLease(draft, identity, whole, this.now)).name;
  }

  update(name, change) {
    this.change((draft) => put(draft.leases, changeLease(draft, draft.leases.get(name), change, this.now)));
  }

  release(name) {
    this.change((draft) => put(draft.leases, release(draft.leases.get(name), 'a test', this.now)));
  }

  lease(name) {
    return this.lab.leases.get(name) ?? this.history.get(name);
  }

  show(name) {
    return leaseView(viewOf(this.lab, this.moment), this.lease(name));
  }

  showExporter(name) {
    return exporterView(viewOf(this.lab, this.moment), this.lab.exporters.get(name));
  }

  #meta(name) {
    return { name, uid: `uid-${this.#count++}`, labels: {}, createdAt: this.now, version: 1, origin: 'hub' };
  }
}
