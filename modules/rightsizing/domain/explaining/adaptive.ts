// What the adaptive strategy did, in sentences.
import type { ResourceExplanation, ResourceName } from '../../../../generated/models.ts';
import { percent, readable } from './amounts.ts';

/** Undefined for memory, which starts from the peak as with any strategy. */
export function describeAdaptiveBase(
  { statistic, base }: ResourceExplanation,
  resource: ResourceName,
): string | undefined {
  if (resource === 'memory') return undefined;
  const [, share, percentile, lastDay] = /^(?:([\d.]+)\*)?p([\d.]+)(\[.*])?$/.exec(statistic) ?? [];
  if (percentile === undefined) return undefined;
  const amount = readable(base, resource);
  if (lastDay) return `The adaptive strategy starts from the level of the last day, ${amount}, and never from less.`;
  if (share) {
    return (
      'Usage comes in bursts that are costly to cover, so the adaptive strategy starts from the least that it ' +
      `allows: ${percent(Number(share))} of percentile ${percentile}, ${amount}.`
    );
  }
  return (
    'The adaptive strategy goes up the percentiles while a little more CPU covers much more time, and counts the ' +
    `last week twice. It stops at ${percentile === '100' ? 'the peak' : `percentile ${percentile}`}, ${amount}.`
  );
}

export function describeAdaptiveMargin({ burstiness, growth }: ResourceExplanation, resource: ResourceName): string[] {
  const margin =
    burstiness === undefined
      ? 'The smaller a container, the wider its margin.'
      : 'The adaptive strategy gives a wider margin to a small container, a new one, and one with bursts. Here the bursts of ' +
        `the last week make up ${percent(burstiness)} of the peak.`;
  if (growth === undefined) return [margin];
  return [margin, `Usage rises from day to day, so a week's growth is added: ${readable(growth, resource)}.`];
}
