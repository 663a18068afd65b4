// The made-up past of the sample fleet: what an agent would have reported in the weeks before the hub first started.
import { v5 as uuid } from 'uuid';
import {
  ResourceName,
  type Event,
  type Phase,
  type Resources,
  type ResourceValues,
  type WorkloadStatus,
} from '../../../../generated/models.ts';
import { alignDown, DAY, formatTime, HOUR, MINUTE } from '../../../../platform/domain/time.ts';
import { formatAmounts, type Amounts } from '../../../../platform/domain/workload.ts';
import { doubled, type SampleCluster, type SampleContainer, type SampleWorkload } from './fleet.ts';

/** Days ago. Each was approved once and lowered by half, the most that one change may, to what it requests today. */
const RESIZED: Partial<Record<string, Record<string, number>>> = {
  'sample-staging': { 'shop/storefront': 24, 'logistics/orders': 23, 'identity/sign-in': 21 },
  'sample-eu': { 'shop/storefront': 17, 'logistics/orders': 13, 'identity/sign-in': 9, 'analytics/collector': 5 },
  'sample-us': { 'shop/storefront': 15, 'logistics/orders': 11, 'analytics/collector': 3 },
};

type Failure = Pick<Event, 'type' | 'reason' | 'message'> & { daysAgo: number; phase: Phase };

const FAILURES: Partial<Record<string, Failure>> = {
  'sample-eu/messaging/webhooks': {
    daysAgo: 2,
    phase: 'RolledBack',
    type: 'rolled_back',
    reason: 'Restarts',
    message: 'It restarted 3 times within 30 minutes of the change.',
  },
  'sample-eu/shop/gift-cards': {
    daysAgo: 0,
    phase: 'Blocked',
    type: 'blocked',
    reason: 'LearningPeriod',
    message: 'It has less than the 7 days of usage that a change needs.',
  },
  'sample-us/shop/api': {
    daysAgo: 1,
    phase: 'Blocked',
    type: 'blocked',
    reason: 'HPACoupled',
    message: 'An autoscaler scales on its CPU request, and hpa.coordinate is off.',
  },
};

export function withResizes(cluster: SampleCluster, registeredAt: number): SampleCluster {
  const workloads = cluster.workloads.map((workload) => {
    const daysAgo = RESIZED[cluster.name]?.[`${workload.namespace}/${workload.name}`];
    return daysAgo === undefined ? workload : { ...workload, halvedAt: before(registeredAt, daysAgo) };
  });
  return { ...cluster, workloads };
}

export function pastReports(
  cluster: SampleCluster,
  registeredAt: number,
): { events: Event[]; statuses: WorkloadStatus[] } {
  const reports = withResizes(cluster, registeredAt).workloads.flatMap((sample) => {
    const { namespace, kind, name, halvedAt } = sample;
    const key = `${cluster.name}/${namespace}/${name}`;
    const failure = FAILURES[key];
    const story = failure ? failureOf(sample, failure, registeredAt) : halvedAt && resizeOf(sample, halvedAt);
    if (!story) return [];
    const workload = { namespace, kind, name };
    return {
      events: story.events.map((event) => ({ ...event, id: uuid(`${key}/${event.type}`, uuid.URL), workload })),
      status: { ...story.status, workload, modes: { cpu: 'audit', memory: 'audit' } } satisfies WorkloadStatus,
    };
  });
  return { events: reports.flatMap(({ events }) => events), statuses: reports.map(({ status }) => status) };
}

interface Story {
  events: Omit<Event, 'id' | 'workload'>[];
  status: Omit<WorkloadStatus, 'workload' | 'modes'>;
}

function resizeOf({ containers }: SampleWorkload, time: number): Story {
  const changes = containers.map((now) => ({ name: now.name, from: resourcesOf(doubled(now)), to: resourcesOf(now) }));
  return { events: [applied(time, changes)], status: { phase: 'Applied', appliedAt: formatTime(time) } };
}

function failureOf({ containers }: SampleWorkload, { daysAgo, phase, ...what }: Failure, registeredAt: number): Story {
  const time = before(registeredAt, daysAgo);
  const status = { phase, reason: what.reason, message: what.message };
  if (what.type !== 'rolled_back') return { events: [{ ...what, time: formatTime(time) }], status };
  const tried = containers.map((now) => ({ name: now.name, from: resourcesOf(now), to: resourcesOf(now, 0.5) }));
  const restored = tried.map(({ name, from, to }) => ({ name, from: to, to: from }));
  return { events: [applied(time - 20 * MINUTE, tried), { ...applied(time, restored), ...what }], status };
}

function applied(time: number, containers: Event['containers']): Story['events'][number] {
  return {
    type: 'applied',
    reason: 'ApprovedOnce',
    time: formatTime(time),
    strategy: 'in-place',
    resources: [...ResourceName],
    containers,
  };
}

export function resourcesOf({ requests, limits }: SampleContainer, factor = 1): Resources {
  const quantities = ({ cpu, memory }: Amounts): ResourceValues =>
    formatAmounts({ cpu: cpu && cpu * factor, memory: memory && memory * factor });
  return { requests: quantities(requests), limits: quantities(limits) };
}

function before(registeredAt: number, days: number): number {
  return alignDown(registeredAt, HOUR) - days * DAY - HOUR;
}
