// A made-up device lab, and what its users asked for. Who got which device is left to the scheduler.
import type { ClientSpec, ExporterAccessPolicySpec, ExporterSpec, LeaseSpec } from '../../../generated/models.ts';
import type { Labels } from '../../../platform/domain/kubernetes/objects.ts';
import { noise, seedOf } from '../../../platform/domain/random.ts';
import { DAYS_OF_HISTORY } from '../../../platform/domain/sample.ts';
import { alignUp, DAY, formatDuration, formatTime, HOUR, MINUTE } from '../../../platform/domain/time.ts';

export const SAMPLE_LAB = 'sample-lab';

interface Definition<Spec> {
  name: string;
  labels: Labels;
  spec: Spec;
}

export interface SampleRequest {
  time: number;
  spec: LeaseSpec;
  /** Seconds from the grant until it is released. Without it, the lease runs out. */
  usedFor?: number;
}

export const SAMPLE_EXPORTERS: (Definition<ExporterSpec> & { isOffline?: boolean })[] = [
  { name: 'imx8-01', labels: { board: 'imx8', rack: 'a' }, spec: {} },
  { name: 'imx8-02', labels: { board: 'imx8', rack: 'b' }, spec: {} },
  { name: 'orin-01', labels: { board: 'orin', rack: 'b' }, spec: {} },
  { name: 'rpi4-01', labels: { board: 'rpi4', rack: 'a' }, spec: {} },
  { name: 'rpi4-02', labels: { board: 'rpi4', rack: 'a' }, spec: {} },
  { name: 'rpi4-03', labels: { board: 'rpi4', rack: 'b' }, spec: {} },
  { name: 'rpi4-04', labels: { board: 'rpi4', rack: 'b' }, spec: {}, isOffline: true },
];

export const SAMPLE_CLIENTS: Definition<ClientSpec>[] = [
  { name: 'admin', labels: { role: 'developer' }, spec: { username: 'admin', team: 'platform' } },
  { name: 'ines', labels: { role: 'developer' }, spec: { team: 'payments' } },
  { name: 'kofi', labels: { role: 'developer' }, spec: { team: 'data' } },
  { name: 'mei', labels: { role: 'developer' }, spec: { team: 'commerce' } },
  { name: 'ci-firmware', labels: { role: 'ci' }, spec: { team: 'platform' } },
  { name: 'ci-terminals', labels: { role: 'ci' }, spec: { team: 'payments' } },
];

export const SAMPLE_POLICIES: Definition<ExporterAccessPolicySpec>[] = [
  {
    name: 'people-before-ci',
    labels: {},
    spec: {
      exporterSelector: {},
      policies: [
        { from: [{ clientSelector: { matchLabels: { role: 'developer' } } }], priority: 10, maximumDuration: '24h' },
        { from: [{ clientSelector: { matchLabels: { role: 'ci' } } }], maximumDuration: '2h' },
      ],
    },
  },
];

/** Each asks once in every so many hours, at a time of its own, for up to so many minutes. */
const HABITS = [
  { client: 'ci-firmware', board: 'rpi4', hours: 2, minutes: 90 },
  { client: 'ci-terminals', board: 'imx8', hours: 3, minutes: 90 },
  { client: 'ines', board: 'imx8', hours: 7, minutes: 180 },
  { client: 'kofi', board: 'orin', hours: 5, minutes: 180 },
  { client: 'mei', board: 'rpi4', hours: 6, minutes: 180 },
];

/** The requests of the last hours, which leave holders, a queue and a reservation. In minutes. */
const LATELY = [
  { ago: 170, client: 'mei', board: 'rpi4', minutes: 270 },
  { ago: 160, client: 'ci-terminals', board: 'imx8', minutes: 60 },
  { ago: 150, client: 'ci-firmware', board: 'rpi4', minutes: 75 },
  { ago: 115, client: 'kofi', board: 'orin', minutes: 120 },
  { ago: 70, client: 'ines', board: 'imx8', minutes: 180 },
  { ago: 50, client: 'mei', board: 'imx8', minutes: 120, beginsIn: 150 },
  { ago: 40, client: 'ci-terminals', board: 'imx8', minutes: 90 },
  { ago: 25, client: 'ci-firmware', board: 'rpi4', minutes: 60 },
  { ago: 18, client: 'ci-firmware', board: 'orin', minutes: 45 },
  { ago: 9, client: 'ci-terminals', board: 'imx8', minutes: 30 },
  { ago: 4, client: 'ci-terminals', board: 'orin', minutes: 30 },
];

export const LATELY_SPAN = 3 * HOUR;

export function recentRequests(now: number): SampleRequest[] {
  return LATELY.map(({ ago, client, board, minutes, beginsIn }) => ({
    time: now - ago * MINUTE,
    spec: {
      ...specOf(client, board, minutes * MINUTE),
      beginTime: beginsIn === undefined ? undefined : formatTime(alignUp(now + beginsIn * MINUTE, 30 * MINUTE)),
    },
  }));
}

/** The month before those, oldest first. */
export function earlierRequests(now: number): SampleRequest[] {
  const end = now - LATELY_SPAN;
  const requests = HABITS.flatMap(({ client, board, hours, minutes }) =>
    Array.from({ length: Math.floor((DAYS_OF_HISTORY * DAY) / (hours * HOUR)) }, (_, slot) => {
      const random = (purpose: string): number => noise(seedOf(`${client}/${purpose}`), slot);
      const time = Math.round(end - (slot + random('time')) * hours * HOUR);
      const usedFor = Math.round(minutes * MINUTE * (0.35 + 0.65 * random('length')));
      return { time, usedFor, spec: specOf(client, board, minutes * MINUTE) };
    }),
  );
  return requests.filter(({ time, usedFor }) => time + usedFor < end).sort((a, b) => a.time - b.time);
}

function specOf(client: string, board: string, duration: number): LeaseSpec {
  return { clientRef: { name: client }, selector: { matchLabels: { board } }, duration: formatDuration(duration) };
}
