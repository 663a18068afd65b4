// A model of one Deployment and its cluster, small enough to run thousands of histories through the real decisions.
import { withoutBoost } from '../../../modules/rightsizing/domain/applying/boost/boosted-pods.ts';
import { decide } from '../../../modules/rightsizing/domain/applying/decide.ts';
import { withDefaults } from '../../../modules/rightsizing/domain/applying/live.ts';
import { recordSuccess } from '../../../modules/rightsizing/domain/applying/outcome.ts';
import { stateOf } from '../../../modules/rightsizing/domain/applying/state.ts';
import { summarize } from '../../../modules/rightsizing/domain/applying/summary.ts';
import { resolvePolicy } from '../../../modules/rightsizing/domain/policy/resolve.ts';
import { isSameJson } from '../../../platform/domain/kubernetes/json.ts';
import { withSizes } from '../../../platform/domain/kubernetes/pod-resources.ts';
import { sized, sizeAt, slotsOf, toResources } from '../../../platform/domain/kubernetes/sizes.ts';
import { formatTime } from '../../../platform/domain/time.ts';

const WORKLOAD = { namespace: 'shop', kind: 'Deployment', name: 'app' };
const CONTAINERS = [{ name: 'app' }, { name: 'logs' }];
const NODE = { metadata: { name: 'node' }, status: { allocatable: { cpu: '1000', memory: '4Ti' } } };
const HELM = {
  manager: 'helm',
  operation: 'Apply',
  fieldsV1: { 'f:spec': { 'f:template': { 'f:spec': { 'f:containers': { 'k:{"name":"app"}': {} } } } } },
};

export const SLOTS = slotsOf(CONTAINERS);

/** One size for each of `SLOTS`. */
const toSlots = (sizes) => SLOTS.map((slot, index) => sized(slot, sizes[index]));

export class World {
  now = 1_800_000_000;
  state = stateOf();
  flags = { paused: false };
  agent = {
    readOnly: false,
    frozen: false,
    freezeWindows: [],
    canaryWait: 60,
    readyTimeout: 600,
    unsupportedNodes: [],
  };
  limitRanges = [];
  pods = [];
  annotations = {};
  /** Merged into the Deployment's spec. */
  spec = {};
  /** Everything that was stored, in order. */
  events = [];
  quotas = [];
  kubernetesMinor = 34;
  /** Helm applies the template server-side. */
  serverSide = false;
  #count = 0;

  constructor({ template, replicas, policy, limitRange, hpaTarget, resizePolicy, ...cluster }) {
    this.containers = CONTAINERS.map((container) => ({ ...container, resizePolicy }));
    Object.assign(this, { replicas, policy, hpaTarget, source: template, ...cluster });
    if (limitRange)
      this.limitRanges = [{ metadata: { name: 'range' }, spec: { limits: [{ type: 'Container', ...limitRange }] } }];
    this.setTemplate(template);
    this.settlePods();
  }

  setTemplate(sizes) {
    this.template = withSizes({ containers: this.containers }, toSlots(sizes));
  }

  /** With `demand`, usage calls for those sizes, whatever the recommendation shows. */
  recommend(sizes, { riskFlags = [], removesCpuLimit = false, demand } = {}) {
    const demandOf = (name) => {
      const { requests = {}, limits = {} } = resourcesOf(toSlots(demand), name);
      const of = (resource) => ({
        request: requests[resource],
        limit: limits[resource] ?? requests[resource],
        history: '336h',
      });
      return { cpu: of('cpu'), memory: of('memory') };
    };
    const resourcesOf = (slots, name) => toResources(slots.filter(({ container }) => container === name));
    const current = SLOTS.map((slot) => sized(slot, sizeAt(this.template, slot)));
    this.recommendation = {
      id: `recommendation-${++this.#count}`,
      generatedAt: formatTime(this.now),
      confidence: 1,
      dataCoverage: { window: '336h', ratio: 1 },
      riskFlags,
      hpa: { name: 'hpa', metric: 'cpu', currentTarget: 50, recommendedTarget: 60 },
      containers: CONTAINERS.map(({ name }) => ({
        name,
        current: resourcesOf(current, name),
        recommended: resourcesOf(toSlots(sizes), name),
        removeLimits: removesCpuLimit ? ['cpu'] : [],
        demand: demand && demandOf(name),
      })),
    };
  }

  approve() {
    const { id: recommendationID } = this.recommendation;
    this.approval = {
      id: `approval-${++this.#count}`,
      recommendationID,
      approvedBy: 'admin',
      expiresAt: formatTime(this.now + 3600),
    };
  }

  oomKill() {
    const [status] = this.pods[0]?.status.containerStatuses ?? [];
    if (status)
      Object.assign(status, {
        restartCount: status.restartCount + 1,
        lastState: { terminated: { reason: 'OOMKilled' } },
      });
  }

  setReady(pod, isReady) {
    pod.status.conditions = [
      { type: 'Ready', status: isReady ? 'True' : 'False', lastTransitionTime: formatTime(this.now) },
    ];
  }

  /** What the Deployment's controller and the kubelet do. */
  settlePods() {
    const stays = ({ from }) => this.spec.paused || isSameJson(from, this.template);
    this.pods = this.pods.filter(stays).slice(0, this.replicas);
    while (this.pods.length < this.replicas) {
      const name = `pod-${String(++this.#count).padStart(4, '0')}`;
      const admitted = SLOTS.map((slot) =>
        sized(slot, withDefaults(sizeAt(this.template, slot), slot.resource, this.limitRanges)),
      );
      const containerStatuses = CONTAINERS.map(({ name }) => ({ name, restartCount: 0, state: { running: {} } }));
      const status = { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }], containerStatuses };
      this.pods.push({
        metadata: { name, uid: name, creationTimestamp: formatTime(this.now) },
        spec: withSizes(this.template, admitted),
        status,
        from: this.template,
      });
    }
    for (const { spec, status } of this.pods.filter(({ isOnDeadNode }) => !isOnDeadNode)) {
      status.containerStatuses.forEach((container, index) => {
        const { resources, resizePolicy } = spec.containers[index];
        if (resizePolicy && container.resources && !isSameJson(container.resources, resources))
          container.restartCount++;
        container.resources = resources;
      });
    }
  }

  /** Passes until nothing is left to do, then lets the time go by and does that again. */
  run(seconds = 0, inspect = () => undefined) {
    for (const delay of [0, seconds]) {
      this.now += delay;
      for (let passes = 0; this.settlePods(), this.pass(inspect); passes++) {
        if (passes === 40) throw new Error(`It keeps writing: ${JSON.stringify(this.state)}`);
      }
    }
  }

  situation() {
    const resolution = resolvePolicy(
      { ...WORKLOAD, labels: {} },
      [{ name: 'policy', origin: 'git', spec: this.policy }],
      this.agent,
    );
    const updatedReplicas = this.pods.filter(({ from }) => isSameJson(from, this.template)).length;
    const metrics = [
      {
        type: 'Resource',
        resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: this.hpaTarget } },
      },
    ];
    return {
      now: this.now,
      workload: WORKLOAD,
      object: {
        metadata: {
          name: 'app',
          generation: 1,
          annotations: this.annotations,
          managedFields: this.serverSide ? [HELM] : [],
        },
        spec: { replicas: this.replicas, template: { spec: this.template }, ...this.spec },
        status: { observedGeneration: 1, replicas: this.pods.length, updatedReplicas },
      },
      pods: structuredClone(this.pods).map(withoutBoost),
      nodeOf: () => NODE,
      allNodes: () => this.nodes ?? [],
      nodeRoom: this.nodeRoom,
      limitRanges: this.limitRanges,
      autoscalers: this.hpaTarget ? [{ metadata: { name: 'hpa' }, spec: { metrics } }] : [],
      eventId: (count) => `event-${count}`,
      quotas: this.quotas,
      kubernetesMinor: this.kubernetesMinor,
      disruptionBudgets: [],
      verticalAutoscalers: [],
      policy: { ...resolution, digest: JSON.stringify(this.policy) },
      recommendation: this.recommendation && { settings: resolution.settings, ...this.recommendation },
      approval: this.approval,
      hub: { reachable: true, epochChanged: false, flags: this.flags },
      agent: this.agent,
      mayStart: true,
      health: this.health,
    };
  }

  /** `inspect` sees the decision before it is carried out. A pass that `crashes` acts and stores nothing. */
  pass(inspect, { crashes = false } = {}) {
    const situation = this.situation();
    const pass = decide(situation, this.state);
    inspect(pass, this.state);
    this.healthQuestion = pass.healthQuestion;
    for (const action of pass.actions) this.#perform(action);
    if (crashes) return true;
    recordSuccess(pass);
    summarize(pass, situation.policy);
    this.events.push(...pass.state.outbox.splice(0));
    const before = this.state;
    this.state = JSON.parse(JSON.stringify(pass.state));
    return pass.actions.length > 0 || !isSameJson(before, this.state);
  }

  #perform(action) {
    const podLike = ({ metadata }) => this.pods.find((pod) => pod.metadata.uid === metadata.uid);
    if (action.kind === 'resize') {
      for (const { pod, sizes } of action.pods) podLike(pod).spec = withSizes(pod.spec, sizes);
    } else if (action.kind === 'writeTemplate') {
      this.template = withSizes(this.template, [...action.own, ...action.restore]);
      this.annotations = action.own.length > 0 ? action.annotations : {};
    } else if (action.kind === 'setTarget') {
      this.hpaTarget = action.target;
    } else {
      this.pods = this.pods.filter((pod) => pod !== podLike(action.pod));
    }
  }
}
