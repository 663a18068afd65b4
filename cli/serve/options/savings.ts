import { DEFAULT_METRICS_WORKLOADS, type SavingsOptions } from '../../../services/savings/options.ts';
import { setting, wholeNumberFrom } from '../../arguments.ts';
import type { OptionGroup } from './group.ts';

export const savings: OptionGroup<{ metricsWorkloads?: number }, SavingsOptions> = {
  heading: 'Monitoring:',
  options: () => [
    setting(
      '--metrics-workloads <count>',
      `the most workloads with their own series on /metrics; 0 switches those off (default: ${DEFAULT_METRICS_WORKLOADS})`,
    ).argParser(wholeNumberFrom(0, 20_000)),
  ],
  read: ({ metricsWorkloads }) => ({ metricsWorkloads }),
};
