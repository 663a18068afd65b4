import { resolve } from 'node:path';
import { durationFrom, setting, UsageError, wholeNumberFrom } from '../../../platform/cli/arguments.ts';
import { awsEndpointOf, awsEndpointSetting } from '../../../platform/cli/aws-options.ts';
import type { FlagGroup } from '../../../platform/cli/flag-group.ts';
import { messageOf } from '../../../platform/domain/text.ts';
import { DAY, HOUR } from '../../../platform/domain/time.ts';
import { readPriceFile } from '../adapters/pricing/price-file.ts';
import type { CostOptions } from './context.ts';
import { DEFAULT_METRICS_WORKLOADS } from './gauges/workloads.ts';

export interface PricingFlags {
  priceFile?: string;
  awsPrices?: boolean;
  awsEndpointUrl?: string;
  cur?: string;
  curMaxAge?: number;
}

export const pricingFlags: FlagGroup<PricingFlags, CostOptions> = {
  heading: 'Pricing:',
  options: () => [
    setting('--price-file <file>', 'node prices by region and instance type, in YAML or JSON'),
    setting('--aws-prices', 'ask AWS for on-demand and spot prices'),
    setting('--cur <location>', 'an AWS Cost and Usage Report: a folder or s3://bucket/prefix'),
    setting('--cur-max-age <duration>', 'how long its rates serve while it cannot be read (default: 72h)').argParser(
      durationFrom(25 * HOUR, 30 * DAY),
    ),
    awsEndpointSetting(),
  ],
  read: async ({ priceFile, awsPrices, awsEndpointUrl, cur, curMaxAge }) => {
    if (curMaxAge !== undefined && cur === undefined) throw new UsageError('--cur-max-age goes with --cur.');
    if (priceFile !== undefined) await checkPriceFile(priceFile);
    return {
      priceFile: priceFile && resolve(priceFile),
      aws: awsPrices,
      awsEndpoint: awsEndpointOf(awsEndpointUrl),
      cur: cur === undefined ? undefined : locationOf(cur),
      curMaxAge,
    };
  },
};

export const gaugeFlags: FlagGroup<CostOptions, CostOptions> = {
  heading: 'Monitoring:',
  options: () => [
    setting(
      '--metrics-workloads <count>',
      `the most workloads with their own series on /metrics; 0 switches those off (default: ${DEFAULT_METRICS_WORKLOADS})`,
    ).argParser(wholeNumberFrom(0, 20_000)),
  ],
  read: ({ metricsWorkloads }) => ({ metricsWorkloads }),
};

async function checkPriceFile(path: string): Promise<void> {
  await readPriceFile(path).catch((error: unknown) => {
    throw new UsageError(messageOf(error));
  });
}

/** A folder need not exist yet: another process may be about to fill it. */
function locationOf(text: string): string {
  if (/^s3:\/\/[a-z0-9][a-z0-9.-]{1,61}[a-z0-9](?:\/|$)/.test(text)) return text;
  if (text !== '' && !/^(?:[a-z][a-z0-9]+:\/|arn:)/i.test(text)) return resolve(text);
  throw new UsageError('--cur must be a folder, or a place on S3 such as s3://my-bucket/reports/hourly.');
}
