// A recommendation's explanation, as lines for a terminal.
import { limitChange, requestChange, RESOURCE_TITLES } from '../../domain/explaining/amounts.ts';
import {
  describeAutoscaler,
  describeConfidence,
  describePricing,
  describeSteps,
  inWords,
  RISKS,
} from '../../domain/explaining/calculation.ts';
import { containerProgress, describeSplit, type Progress } from '../../domain/explaining/standing.ts';
import { describeTrial } from '../../domain/explaining/trial.ts';
import { splitIn } from '../../domain/sizing/split.ts';
import { countOf } from '../../../../platform/domain/text.ts';
import {
  ResourceName,
  type ContainerRecommendation,
  type WorkloadRecommendation,
} from '../../../../generated/models.ts';
import { indented, shortTime } from '../../../../platform/cli/output.ts';
import { dollars } from '../../../../platform/cli/terminal.ts';

export function describeCalculation(recommendation: WorkloadRecommendation, progress: Progress): string[] {
  const { id, generatedAt, settings, dataCoverage, containers, hpa, riskFlags } = recommendation;
  const basis = `${settings.profile ?? 'default'} profile, ${inWords(dataCoverage.window)} of usage`;
  return [
    `Recommendation ${id} of ${shortTime(generatedAt)} (${basis})`,
    ...containers.flatMap((container) => [
      '',
      `Container ${container.name}`,
      ...indented(describeContainer(container, progress)),
    ]),
    '',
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
