// One workload on its nodes, in steps of five minutes. Limits throttle and kill, an HPA scales, and a heap fills.
import { detectJvm } from '../../../modules/rightsizing/domain/planning/runtime-detection.ts';
import { roomOn } from '../../../modules/rightsizing/domain/sizing/node-room.ts';
import { DEFAULT_SETTINGS, gridsFor, STEP } from '../../../modules/rightsizing/domain/sizing/profiles.ts';
import { recommend } from '../../../modules/rightsizing/domain/sizing/recommend.ts';
import { DEFAULT_RATES } from '../../../modules/rightsizing/domain/sizing/savings.ts';
import { Usage } from '../../../modules/rightsizing/domain/sizing/usage-source.ts';
import { sumOf } from '../../../platform/domain/collections.ts';
import { sizeIn } from '../../../platform/domain/kubernetes/sizes.ts';
import { parseQuantity } from '../../../platform/domain/quantity.ts';
import { indexAt } from '../../../platform/domain/series.ts';
import { demandOf, HABITS, STEPS_PER_DAY } from './workloads.ts';

const START = Date.parse('2026-03-01T00:00:00Z') / 1000;
const REPLICAS = { usual: 3, min: 2, max: 40 };
/** Each deployment of the team's own restarts the containers. */
const RELEASE_EVERY = 5 * STEPS_PER_DAY;

export const IDENTITY = { namespace: 'shop', name: 'app' };

export class Cluster {
  step = 0;
  /** `{ container, cause, limit }` for each OOM kill, and each time that a heap was too small for what lives in it. */
  failures = [];
  #readings = [];
  #startedAt = new Map();

  constructor(workload) {
    this.workload = workload;
    this.containers = structuredClone(workload.containers);
    this.hpaTarget = workload.hpaTarget;
    this.jvms = this.containers.flatMap((container) => detectJvm(container) ?? []);
  }

  get now() {
    return START + this.step * STEP;
  }

  /** The usage of one pod at which the HPA adds another, in millicores. */
  get scalesAt() {
    return this.hpaTarget && (sumOf(this.containers, ({ requests }) => requests.cpu) * this.hpaTarget) / 100;
  }

  heapOf({ name, limits }) {
    const jvm = this.jvms.find((one) => one.name === name);
    if (jvm?.maxHeap) return parseQuantity(jvm.maxHeap, 'memory');
    return jvm && ((jvm.maxRAMPercentage ?? 25) / 100) * (limits.memory ?? this.workload.node.memory);
  }

  runDay() {
    for (const end = this.step + STEPS_PER_DAY; this.step < end;) {
      this.step++;
      const pods = this.#podCount();
      for (const container of pods > 0 ? this.containers : []) this.#run(container, pods);
    }
  }

  #podCount() {
    const { pods } = HABITS[this.workload.habit];
    if (pods || !this.hpaTarget) return pods?.(this.step) ?? REPLICAS.usual;
    const at = { step: this.step, pod: 0, age: 0 };
    const load = REPLICAS.usual * sumOf(this.containers, (container) => demandOf(this.workload, container, at).cpu);
    return Math.min(REPLICAS.max, Math.max(REPLICAS.min, Math.ceil(load / this.scalesAt)));
  }

  #run(container, pods) {
    const { name, requests, limits } = container;
    if (this.step % RELEASE_EVERY === 0) this.#startedAt.set(name, this.step);
    const age = this.step - (this.#startedAt.get(name) ?? 0);
    const wanted = Array.from({ length: pods }, (_, pod) =>
      demandOf(this.workload, container, { step: this.step, pod, age }),
    );
    const cpu = wanted.map((one) => (this.hpaTarget ? (one.cpu * REPLICAS.usual) / pods : one.cpu));
    const memory = wanted.map((one) => this.#withHeap(container, one.memory));
    const isKilled = Math.max(...memory) > (limits.memory ?? Infinity);
    if (isKilled) {
      this.failures.push({ container: name, cause: 'OOMKilled', limit: limits.memory });
      this.#startedAt.set(name, this.step);
    }
    this.#readings.push({
      time: this.now,
      name,
      requests,
      limits,
      isKilled,
      cpu: cpu.map((one) => Math.min(one, limits.cpu ?? Infinity)),
      throttling: limits.cpu && cpu.map((one) => Math.max(0, 1 - limits.cpu / one)),
      memory: memory.map((one) => Math.min(one, limits.memory ?? Infinity)),
    });
  }

  /** Half of a JVM's demand lives in its heap, and garbage fills most of the rest, up to a point. */
  #withHeap(container, memory) {
    const heap = this.heapOf(container);
    if (!heap) return memory;
    if (heap < memory / 2) this.failures.push({ container: container.name, cause: 'OutOfMemoryError' });
    return memory / 2 + Math.min(0.9 * heap, 2 * memory);
  }

  /** What a store would show, with what an agent reports. */
  observe() {
    const grids = gridsFor(DEFAULT_SETTINGS.profile, this.now);
    const usage = new Usage();
    const ref = { ...IDENTITY, kind: this.workload.kind };
    const own = usage.of(ref);
    this.#readings = this.#readings.filter(({ time }) => time >= grids.cpu.start);
    for (const { time, name, requests, limits, isKilled, cpu, throttling, memory } of this.#readings) {
      const add = (signal, values, perUnit = 1) => {
        const series = own.containers.get(name)?.[signal] ?? usage.containerSeries(ref, name, signal, grids[signal]);
        for (const value of values ?? []) series.add(indexAt(series.grid, time), value / perUnit);
      };
      add('cpu', cpu, 1000);
      add('memory', memory);
      if (throttling) add('throttling', throttling);
      if (throttling) add('cpuRequest', [requests.cpu], 1000);
      if (throttling) add('cpuLimit', [limits.cpu], 1000);
      if (isKilled) add('oomKills', [1]);
      if (isKilled) add('oomLimit', [limits.memory]);
      const lifetime = own.lifetime ?? usage.workloadSeries(ref, 'lifetime', grids.lifetime);
      if (name === 'app') cpu.forEach(() => lifetime.add(indexAt(grids.lifetime, time), 1));
    }
    return own;
  }

  advise(usage) {
    const { kind, node } = this.workload;
    const metrics = [{ name: 'cpu', type: 'utilization', target: this.hpaTarget }];
    const workload = {
      ...IDENTITY,
      kind,
      containers: this.containers,
      jvms: this.jvms,
      autoscaler: this.hpaTarget && { name: 'app', metrics, minReplicas: REPLICAS.min, maxReplicas: REPLICAS.max },
      nodeRoom: roomOn(kind, [{ allocatable: node, daemons: {}, requested: {} }]),
    };
    const options = { id: `day-${this.step}`, now: this.now, settings: DEFAULT_SETTINGS, rates: DEFAULT_RATES };
    return recommend(workload, usage, options).recommendation;
  }

  apply({ containers, hpa }) {
    this.containers = this.containers.map((container) => {
      const { recommended } = containers.find(({ name }) => name === container.name);
      const [cpu, memory] = [sizeIn(recommended, 'cpu'), sizeIn(recommended, 'memory')];
      return {
        ...container,
        requests: { cpu: cpu.request, memory: memory.request },
        limits: { cpu: cpu.limit, memory: memory.limit },
      };
    });
    this.hpaTarget = hpa?.recommendedTarget ?? this.hpaTarget;
  }
}
