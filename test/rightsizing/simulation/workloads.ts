// Generated workloads: what each is declared with, and what it would use if nothing held it back.
import fc from 'fast-check';
import { noise } from '../../../platform/domain/random.ts';
import { roundUp } from '../../../platform/domain/rounding.ts';

export const Mi = 2 ** 20;
export const STEPS_PER_DAY = 288;

const hourOf = (step) => (step % STEPS_PER_DAY) / 12;
const daily = (step) => 1 + 0.3 * Math.sin((2 * Math.PI * step) / STEPS_PER_DAY);
const isBurst = (seed, step) => noise(seed, Math.floor(step / 3)) > 0.995;
const growth = (step) => 1 + step / (20 * STEPS_PER_DAY);

/** `cpu` and `memory` are multiples of the usual amount. `age` is the number of steps since the container started. */
export const HABITS = {
  steady: {},
  bursty: {
    cpu: ({ seed, step }) => (isBurst(seed, step) ? 4 : 1),
    memory: ({ seed, step }) => (isBurst(seed, step) ? 1.8 : 1),
  },
  growing: { cpu: ({ step }) => growth(step), memory: ({ step }) => growth(step) },
  leaking: { memory: ({ age }) => 1 + age / (2 * STEPS_PER_DAY) },
  jvm: {},
  cronJob: { kind: 'CronJob', pods: (step) => Number(hourOf(step) >= 2 && hourOf(step) < 2.5) },
  scaleToZero: { pods: (step) => (hourOf(step) >= 8 && hourOf(step) < 18 ? 2 : 0) },
  // The last of its nodes is large, and its pod there is that much busier.
  daemonSet: { kind: 'DaemonSet', pods: () => 3, cpu: ({ pod }) => (pod === 2 ? 3 : 0.1) },
};

/** Millicores and bytes that one pod's container wants at a step. */
export function demandOf({ habit, seed }, container, at) {
  const { cpu = () => 1, memory = () => 1 } = container.name === 'app' ? HABITS[habit] : {};
  const moment = { ...at, seed };
  const jitter = (share) => 1 + share * noise(seed + at.pod, at.step);
  return {
    cpu: container.usual.cpu * daily(at.step) * jitter(0.2) * cpu(moment),
    memory: container.usual.memory * jitter(0.05) * memory(moment),
  };
}

const LIMITS = {
  none: () => ({}),
  memory: ({ memory }) => ({ memory }),
  roomy: ({ cpu, memory }) => ({ cpu: 2 * cpu, memory: 2 * memory }),
  guaranteed: (requests) => requests,
};

/** One workload for each way of setting limits. */
export function workloadsOf(habit) {
  const drawn = fc.record({
    seed: fc.nat(10_000),
    cpu: fc.integer({ min: 30, max: 500 }),
    memory: fc.integer({ min: 100, max: 1200 }),
    excess: fc.constantFrom(1.1, 2, 4),
    hasSidecar: fc.boolean(),
    hpaTarget: fc.constantFrom(undefined, 50, 70),
    node: fc.constantFrom({ cpu: 1930, memory: 7680 * Mi }, { cpu: 15_800, memory: 60_000 * Mi }),
    heapFlag: fc.constantFrom('-XX:MaxRAMPercentage=75', '-Xmx', '-ea'),
  });
  return fc.tuple(
    ...Object.keys(LIMITS).map((style) => fc.noBias(drawn).map((values) => declare(habit, style, values))),
  );
}

function declare(habit, style, { seed, cpu, memory, excess, hasSidecar, hpaTarget, node, heapFlag }) {
  const container = (name, usual, times) => {
    const requests = {
      cpu: Math.min(roundUp(usual.cpu * times, style === 'guaranteed' && name === 'app' && seed % 2 ? 1000 : 50), 1000),
      memory: Math.min(roundUp(usual.memory * times, 64 * Mi), 6144 * Mi),
    };
    return { name, usual, requests, limits: LIMITS[style](requests) };
  };
  const app = container('app', { cpu, memory: memory * Mi }, habit === 'jvm' ? 5 : excess);
  if (habit === 'jvm') app.command = ['java', heapFlag === '-Xmx' ? `-Xmx${2 * memory}m` : heapFlag, '-jar', 'app.jar'];
  const sidecar = { ...container('proxy', { cpu: 20, memory: 60 * Mi }, 4), init: true, sidecar: true };
  return {
    title: `${habit} ${style} ${seed}`,
    habit,
    seed,
    kind: HABITS[habit].kind ?? 'Deployment',
    containers: hasSidecar ? [app, sidecar] : [app],
    hpaTarget: HABITS[habit].pods ? undefined : hpaTarget,
    node,
  };
}
