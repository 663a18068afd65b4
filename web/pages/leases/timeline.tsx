// The last column of the devices: a scale in its heading, and in each row that device's leases.
import type { CSSProperties, ReactNode } from 'react';
import type { Lease } from '../../../generated/models.ts';
import { DAY, HOUR } from '../../../platform/domain/time.ts';
import { format, useUrlState } from '../../kit/index.ts';
import { clientOf, spanOf, stageOf, statusOf } from './lease-state.ts';

export const RANGE_NAMES = ['12h', '2d', '14d'] as const;
type RangeName = (typeof RANGE_NAMES)[number];

const RANGES: Record<RangeName, { length: number; hoursPerTick: number }> = {
  '12h': { length: 12 * HOUR, hoursPerTick: 2 },
  '2d': { length: 2 * DAY, hoursPerTick: 6 },
  '14d': { length: 14 * DAY, hoursPerTick: 48 },
};
/** Of the width. A tick nearer than this to an edge or to "now" has no room for its label. */
const LABEL_ROOM = 0.06;

/** It has the present in its middle. */
export interface Period {
  name: RangeName;
  from: number;
  to: number;
  ticks: number[];
}

export function periodOf(name: RangeName, now: number): Period {
  const { length, hoursPerTick } = RANGES[name];
  const [from, to] = [now - length / 2, now + length / 2];
  const ticks: number[] = [];
  // By the local clock, on which a day may have 23 or 25 hours.
  const tick = new Date(from * 1000);
  for (tick.setHours(0, 0, 0, 0); tick.getTime() < to * 1000;) {
    const time = tick.getTime() / 1000;
    if (time > from) ticks.push(time);
    tick.setHours(tick.getHours() + hoursPerTick);
  }
  return { name, from, to, ticks };
}

export function Scale({ period }: { period: Period }): ReactNode {
  const hasRoom = (time: number): boolean =>
    [0, 0.5, 1].every((taken) => Math.abs(shareOf(time, period) - taken) > LABEL_ROOM);
  return (
    <div className="scale" aria-hidden>
      {period.ticks.filter(hasRoom).map((time) => (
        <span key={time} style={leftOf(time, period)}>
          {tickLabel(time)}
        </span>
      ))}
      <span className="now">now</span>
    </div>
  );
}

/** The bars are not tab stops: the lists below lead to the same leases. */
export function Track({ period, leases, own }: { period: Period; leases: Lease[]; own: string[] }): ReactNode {
  const url = useUrlState();
  return (
    <div className="track">
      {period.ticks.map((time) => (
        <i key={time} style={leftOf(time, period)} />
      ))}
      {leases.map((lease) => {
        const span = spanOf(lease);
        if (!span || span.to <= period.from || span.from >= period.to) return null;
        const [client, width] = [clientOf(lease), shareOf(span.to, period) - shareOf(span.from, period)];
        const times = `${format.dateTime(span.from)} to ${format.dateTime(span.to)}`;
        const title = `${client}, ${statusOf(lease).label.toLowerCase()}: ${times}`;
        return (
          <button
            key={lease.metadata.uid}
            type="button"
            tabIndex={-1}
            data-stage={stageOf(lease)}
            data-own={own.includes(client)}
            title={title}
            aria-label={title}
            style={{ ...leftOf(span.from, period), width: `${width * 100}%` }}
            onClick={() => url.set({ lease: lease.metadata.name })}
          >
            {width > LABEL_ROOM && <span>{client}</span>}
          </button>
        );
      })}
      <i className="now" />
    </div>
  );
}

export function Legend(): ReactNode {
  return (
    <p className="track-legend sub">
      <span data-stage="ended">Ended</span>
      <span data-stage="holding">Holding</span>
      <span data-stage="holding" data-own>
        Yours
      </span>
      <span data-stage="scheduled">Reserved</span>
    </p>
  );
}

function shareOf(time: number, { from, to }: Period): number {
  return Math.min(Math.max((time - from) / (to - from), 0), 1);
}

function leftOf(time: number, period: Period): CSSProperties {
  return { left: `${shareOf(time, period) * 100}%` };
}

function tickLabel(time: number): string {
  const date = new Date(time * 1000);
  if (date.getHours() === 0) return date.toLocaleDateString('en-US', { month: 'short', day: 'numeric' });
  return `${String(date.getHours()).padStart(2, '0')}:00`;
}
