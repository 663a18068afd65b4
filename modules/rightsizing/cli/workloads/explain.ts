// A recommendation's explanation, as lines for a terminal.
import {
  ResourceName,
  type ContainerRecommendation,
  type EffectivePolicy,
  type WorkloadDetail,
  type WorkloadRecommendation,
} from '../../../../generated/models.ts';
import { bodyOf } from '../../../../platform/adapters/hub/client.ts';
import { withHub } from '../../../../platform/cli/connection.ts';
import type { ReadFlags } from '../../../../platform/cli/options.ts';
import { indented, shortTime, show } from '../../../../platform/cli/output.ts';
import { dollars } from '../../../../platform/cli/terminal.ts';
import { countOf } from '../../../../platform/domain/text.ts';
import { limitChange, requestChange, RESOURCE_TITLES } from '../../domain/explaining/amounts.ts';
import {
  describeAutoscaler,
  describeConfidence,
  describePricing,
  describeSteps,
  inWords,
  RISKS,
} from '../../domain/explaining/calculation.ts';
import { describeNodeGroup, NODE_GROUPS_EXPLAINED } from '../../domain/explaining/node-groups.ts';
import { layerName, MODES } from '../../domain/explaining/policy.ts';
import {
  containerProgress,
  describeExclusion,
  describeSplit,
  describeUnknownCriteria,
  type Progress,
} from '../../domain/explaining/status.ts';
import { describeTrial } from '../../domain/explaining/trial.ts';
import { splitIn } from '../../domain/sizing/split.ts';
import { findWorkload, type NamingFlags } from './find.ts';

export function explain(name: string, flags: ReadFlags & NamingFlags): Promise<void> {
  return withHub(flags, async (hub) => {
    const workload = await findWorkload(hub, name, flags);
    const { id, team, recommendation, status, nextStep } = workload;
    const exclusion = describeExclusion(workload);
    const effectivePolicy = await bodyOf(hub.GET('/v1/workloads/{id}/effective-policy', { params: { path: { id } } }));
    await show(flags, { workload, effectivePolicy }, () => [
      `${id}${team ? ` (team: ${team})` : ''}`,
      ...(exclusion ? [`${workload.exclusion === 'excluded' ? 'Excluded' : 'Warning'}: ${exclusion}`] : []),
      ...(recommendation
        ? describeCalculation(recommendation, { live: status?.live, nextStep })
        : ['No recommendation yet: no run has found its usage.']),
      '',
      'Modes',
      ...indented(describeModes(effectivePolicy)),
      '',
      ...describeStatus(workload),
    ]);
  });
}

function describeModes(policy: EffectivePolicy): string[] {
  const { modes, agentModes, fields, layers, warnings = [] } = policy;
  const unknown = describeUnknownCriteria(policy);
  return [
    ...ResourceName.map((resource) => {
      const mode = modes[resource];
      const field = fields.find(({ path }) => path === `${resource}.mode`) ?? { source: 'built-in' };
      const reported = agentModes?.[resource] ?? mode;
      const lag = reported === mode ? '' : ` The agent last reported ${reported}.`;
      return `${RESOURCE_TITLES[resource]}: ${mode} (${MODES[mode]}), set by ${layerName(field)}.${lag}`;
    }),
    ...layers
      .filter(({ applied }) => !applied)
      .map((layer) => `Passed over: ${layerName(layer)} (${layer.note ?? ''}).`),
    ...(unknown ? [unknown] : []),
    ...warnings.map((warning) => `Warning: ${warning}`),
  ];
}

function describeStatus({ status, approval }: WorkloadDetail): string[] {
  const why = [status?.reason, status?.message].filter(Boolean).join(': ');
  const lines = [status ? `Phase: ${status.phase}${why && ` (${why})`}` : 'No agent has reported this workload.'];
  if (approval) {
    const state = approval.state === 'pending' ? `pending until ${shortTime(approval.expiresAt)}` : approval.state;
    lines.push(`Approval by ${approval.approvedBy.name}: ${state} (${approval.reason})`);
    if (approval.lapsedAt) lines.push(`It lapsed at ${shortTime(approval.lapsedAt)}. ${approval.lapseReason ?? ''}`);
  }
  return lines;
}

function describeCalculation(recommendation: WorkloadRecommendation, progress: Progress): string[] {
  const { id, generatedAt, settings, dataCoverage, containers, hpa, riskFlags, nodeGroups } = recommendation;
  const basis = `${settings.profile ?? 'default'} profile, ${inWords(dataCoverage.window)} of usage`;
  return [
    `Recommendation ${id} of ${shortTime(generatedAt)} (${basis})`,
    ...containers.flatMap((container) => [
      '',
      `Container ${container.name}`,
      ...indented(describeContainer(container, progress)),
    ]),
    '',
    ...(nodeGroups ? [NODE_GROUPS_EXPLAINED, ...indented(nodeGroups.map(describeNodeGroup)), ''] : []),
    describeSavings(recommendation),
    ...(hpa ? [describeAutoscaler(hpa)] : []),
    ...describeGpus(recommendation),
    ...riskFlags.map((flag) => `Risk ${flag}: ${RISKS[flag]}`),
  ];
}

function describeContainer(container: ContainerRecommendation, progress: Progress): string[] {
  const { explanation } = container;
  const resources = ResourceName.flatMap((resource) => {
    const request = requestChange(container, resource);
    const trial = describeTrial(container, resource);
    const { live, nextStep } = containerProgress(container, progress, resource);
    return [
      `${RESOURCE_TITLES[resource]}: request ${request}, limit ${limitChange(container, resource)}`,
      ...indented(live ? [`Live now: ${live}.`] : []),
      ...indented(nextStep ? [`The agent's next step is capped: ${nextStep}.`] : []),
      ...indented(describeSteps(container, resource)),
      ...indented(trial ? [`${trial.verdict}. ${trial.detail}`] : []),
    ];
  });
  return explanation?.confidenceFactors ? [...resources, describeConfidence(explanation.confidenceFactors)] : resources;
}

function describeSavings(recommendation: WorkloadRecommendation): string {
  return `Savings: ${describeSplit(splitIn(recommendation), dollars)}${describePricing(recommendation)}.`;
}

function describeGpus({ gpu }: WorkloadRecommendation): string[] {
  if (!gpu) return [];
  return [[`${countOf(gpu.gpus, 'GPU')}: ${gpu.status}.`, ...gpu.suggestions.map(({ message }) => message)].join(' ')];
}
