// What the steps of one round of scheduling share.
import type { Calendar } from './calendar.ts';
import { isSetAside } from './exporter-state.ts';
import type { Draft, LabExporter, LabLease } from './lab.ts';
import type { Offer } from './offers.ts';
import type { Moment } from './settings.ts';

export interface Waiter {
  lease: LabLease;
  /** Never empty. */
  offers: readonly Offer[];
}

export interface Round extends Moment {
  draft: Draft;
  calendar: Calendar;
}

/** Whoever names a device in order to look into it also gets one that is set aside. */
export function isWithheld(exporter: LabExporter, { pinned, allowDisabled }: LabLease, now: number): boolean {
  return isSetAside(exporter, now) && !(allowDisabled && pinned !== undefined);
}
