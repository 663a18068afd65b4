// The default rules of two other recommenders, written anew from descriptions of them. Amounts are millicores or bytes.
import type { ResourceName } from '../../../../generated/models.ts';
import type { Size } from '../../../../platform/domain/kubernetes/sizes.ts';
import { MIB } from '../../../../platform/domain/quantity.ts';
import { describe } from '../../../../platform/domain/statistics.ts';
import { daysOf, peakOf, samplesOf, STEPS_PER_DAY, type History } from '../sizing/history.ts';

const KRR = { cpuPercentile: 0.95, memoryMargin: 0.15, minimum: { cpu: 10, memory: 100 * MIB } };

const VPA = {
  percentile: 0.9,
  margin: 0.15,
  minimum: { cpu: 25, memory: 250 * MIB },
  firstBucket: { cpu: 10, memory: 1e7 },
  bucketRatio: 1.05,
};

/** Its memory limit is the request, and it sets no CPU limit. */
export function krrSize(history: History, resource: ResourceName): Size {
  const need =
    resource === 'cpu'
      ? (describe(samplesOf(history))?.quantile(KRR.cpuPercentile) ?? 0)
      : (peakOf(history) ?? 0) * (1 + KRR.memoryMargin);
  const request = Math.max(need, KRR.minimum[resource]);
  return { request, limit: resource === 'memory' ? request : undefined };
}

/** A limit keeps its ratio to the request. */
export function vpaSize(history: History, resource: ResourceName, current: Size): Size {
  const request = vpaRequest(history, resource);
  return { request, limit: current.limit && (request * current.limit) / (current.request ?? current.limit) };
}

/** A percentile of CPU samples, or of daily memory peaks, from a histogram whose weights halve every day. */
function vpaRequest(history: History, resource: ResourceName): number {
  const values = resource === 'cpu' ? history : Float64Array.from(daysOf(history), (day) => peakOf(day) ?? NaN);
  const halfLife = resource === 'cpu' ? STEPS_PER_DAY : 1;
  const { firstBucket, bucketRatio: ratio } = VPA;
  const weights = new Map<number, number>();
  let total = 0;
  values.forEach((value, index) => {
    if (Number.isNaN(value)) return;
    const bucket = Math.floor(Math.log1p((value * (ratio - 1)) / firstBucket[resource]) / Math.log(ratio));
    const weight = 2 ** ((index - values.length) / halfLife);
    weights.set(bucket, (weights.get(bucket) ?? 0) + weight);
    total += weight;
  });

  let below = 0;
  const [bucket = 0] =
    [...weights].sort(([a], [b]) => a - b).find(([, weight]) => (below += weight) >= VPA.percentile * total) ?? [];
  const endOfBucket = (firstBucket[resource] * (ratio ** (bucket + 1) - 1)) / (ratio - 1);
  return Math.max(endOfBucket * (1 + VPA.margin), VPA.minimum[resource]);
}
