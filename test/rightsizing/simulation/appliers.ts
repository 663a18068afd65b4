// What each way of applying a recommendation would do to the cluster as it stands, as lines that can be compared.
import { decide } from '../../../modules/rightsizing/domain/applying/decide.ts';
import { stateOf } from '../../../modules/rightsizing/domain/applying/state.ts';
import { planPatch } from '../../../modules/rightsizing/domain/patching/plan.ts';
import { sizeIn, slotsOf } from '../../../platform/domain/kubernetes/sizes.ts';
import { specAround } from '../../../platform/domain/kubernetes/workloads.ts';
import { parseQuantity } from '../../../platform/domain/quantity.ts';
import { formatAmounts } from '../../../platform/domain/workload.ts';
import { planPatch as planConsolePatch } from '../../../web/pages/rightsizing/patch/plan.ts';
import { World } from '../applying/world.ts';
import { autoscaler, utilization } from '../cli/patch/builders.ts';
import { IDENTITY } from './cluster.ts';

/** It lets the agent go as far in one step as a patch does. */
const WHOLE_WAY = {
  cpu: { mode: 'auto-patch' },
  memory: { mode: 'auto-patch' },
  apply: { strategy: 'rollout' },
  guardrails: { learningPeriod: '1m', minConfidence: '0', maxChangePercent: 100 },
  hpa: { coordinate: true },
};

const asJson = (value) => JSON.parse(JSON.stringify(value));
const linesOf = (steps, target) =>
  [
    ...steps.flatMap(({ container, resource, from, to }) =>
      ['request', 'limit']
        .filter((one) => from[one] !== to[one])
        .map((one) => `${container} ${one}s.${resource} ${to[one]}`),
    ),
    ...(target ? [`target ${target}`] : []),
  ].sort();

function objectsOf({ workload: { kind }, containers, hpaTarget }) {
  const specs = containers.map(({ name, command, init, requests, limits }) => ({
    name,
    command,
    restartPolicy: init ? 'Always' : undefined,
    resources: { requests: formatAmounts(requests), limits: formatAmounts(limits) },
  }));
  const pod = {
    containers: specs.filter((one) => !one.restartPolicy),
    initContainers: specs.filter((one) => one.restartPolicy),
  };
  const metadata = { ...IDENTITY, annotations: { 'kerf.getkerf.dev/allow-disruption': 'true' } };
  const apiVersion = kind === 'CronJob' ? 'batch/v1' : 'apps/v1';
  const scaleTargetRef = { apiVersion, kind, name: IDENTITY.name };
  return asJson({
    object: { apiVersion, kind, metadata, spec: { replicas: 0, ...specAround(kind, { spec: pod }) } },
    autoscalers: hpaTarget ? [autoscaler({ scaleTargetRef, metrics: [utilization('cpu', hpaTarget)] }, IDENTITY)] : [],
  });
}

export function byReport({ containers, hpa }) {
  const steps = containers.flatMap((one) =>
    slotsOf([one]).map((slot) => ({
      ...slot,
      from: sizeIn(one.current, slot.resource),
      to: sizeIn(one.recommended, slot.resource),
    })),
  );
  return linesOf(steps, hpa?.recommendedTarget === hpa?.currentTarget ? undefined : hpa.recommendedTarget);
}

export function byPatch(recommendation, cluster) {
  const { object, autoscalers } = objectsOf(cluster);
  const folder = { files: [{ path: 'app.yaml', documents: [object, ...autoscalers] }], obstaclesTo: () => new Map() };
  const { changes } = planPatch(folder, [recommendation], { minConfidence: 0 });
  return changes
    .map(({ container, field, to }) =>
      container ? `${container} ${field} ${parseQuantity(to, field.split('.')[1])}` : `target ${to}`,
    )
    .sort();
}

export function byConsole(recommendation) {
  const modes = { cpu: 'audit', memory: 'audit' };
  const { containers, target } = planConsolePatch(
    { ...recommendation.workload, recommendation, modes },
    { movesTarget: true },
  );
  const steps = containers.flatMap(({ name, resources }) => {
    const { current } = recommendation.containers.find((one) => one.name === name);
    const after = {
      requests: { ...current.requests, ...resources.requests },
      limits: { ...current.limits, ...resources.limits },
    };
    return slotsOf([{ name }]).map((slot) => ({
      ...slot,
      from: sizeIn(current, slot.resource),
      to: sizeIn(after, slot.resource),
    }));
  });
  return linesOf(steps, target?.recommendedTarget);
}

export function byAgent(recommendation, cluster) {
  const usual = new World({ template: [{}, {}, {}, {}], replicas: 0, policy: WHOLE_WAY }).situation();
  const situation = { ...usual, ...objectsOf(cluster), workload: recommendation.workload, recommendation };
  const { moves = [], target } = decide(situation, stateOf()).state.changes.at(-1) ?? {};
  return linesOf(moves, target?.to === target?.from ? undefined : target.to);
}
