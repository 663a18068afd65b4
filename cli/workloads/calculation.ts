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
import { describeTrial } from '../../domain/explaining/trial.ts';
import { countOf } from '../../domain/text.ts';
import { ResourceName, type ContainerRecommendation, type WorkloadRecommendation } from '../../generated/models.ts';
import { indented, shortTime } from '../daily/output.ts';
import { dollars } from '../terminal.ts';

export function describeCalculation(recommendation: WorkloadRecommendation): string[] {
  const { id, generatedAt, settings, dataCoverage, containers, hpa, riskFlags } = recommendation;
  const basis = `${settings.profile ?? 'default'} profile, ${inWords(dataCoverage.window)} of usage`;
  return [
    `Recommendation ${id} of ${shortTime(generatedAt)} (${basis})`,
    ...containers.flatMap((container) => [
      '',
      `Container ${container.name}`,
      ...indented(describeContainer(container)),
    ]),
    '',
    describeSavings(recommendation),
    ...(hpa ? [describeAutoscaler(hpa)] : []),
    ...describeGpus(recommendation),
    ...riskFlags.map((flag) => `Risk ${flag}: ${RISKS[flag]}`),
  ];
}

function describeContainer(container: ContainerRecommendation): string[] {
  const { explanation } = container;
  const resources = ResourceName.flatMap((resource) => {
    const request = requestChange(container, resource);
    const trial = describeTrial(container, resource);
    return [
      `${RESOURCE_TITLES[resource]}: request ${request}, limit ${limitChange(container, resource)}`,
      ...indented(describeSteps(container, resource)),
      ...indented(trial ? [`${trial.verdict}. ${trial.detail}`] : []),
    ];
  });
  return explanation?.confidenceFactors ? [...resources, describeConfidence(explanation.confidenceFactors)] : resources;
}

function describeSavings(recommendation: WorkloadRecommendation): string {
  const usd = recommendation.monthlySavingsUSD;
  const headline = `${usd.total < 0 ? 'Extra cost' : 'Savings'}: ${dollars(Math.abs(usd.total))} a month`;
  return `${headline}${describePricing(recommendation)}.`;
}

function describeGpus({ gpu }: WorkloadRecommendation): string[] {
  if (!gpu) return [];
  return [[`${countOf(gpu.gpus, 'GPU')}: ${gpu.status}.`, ...gpu.suggestions.map(({ message }) => message)].join(' ')];
}
