import { DEFAULT_METRICS_WORKLOADS, type SavingsOptions } from '../../../modules/cost/hub/savings/options.ts';
import { SHORTEST_TOKEN } from '../config-file/shape.ts';
import { readFileOption, setting, UsageError, wholeNumberFrom } from '../../../platform/cli/arguments.ts';
import type { OptionGroup } from '../../../platform/cli/flag-group.ts';

export const savings: OptionGroup<SavingsOptions, SavingsOptions> = {
  heading: 'Monitoring:',
  options: () => [
    setting(
      '--metrics-workloads <count>',
      `the most workloads with their own series on /metrics; 0 switches those off (default: ${DEFAULT_METRICS_WORKLOADS})`,
    ).argParser(wholeNumberFrom(0, 20_000)),
    setting('--metrics-token-file <file>', 'holds a token that reads /metrics and nothing else'),
  ],
  read: ({ metricsWorkloads, metricsTokenFile }) => {
    if (metricsTokenFile !== undefined) requireToken(readFileOption('--metrics-token-file', metricsTokenFile).trim());
    return { metricsWorkloads, metricsTokenFile };
  },
};

function requireToken(token: string): void {
  if (token.length >= SHORTEST_TOKEN && /^[!-~]+$/.test(token)) return;
  throw new UsageError(
    `--metrics-token-file must hold ${SHORTEST_TOKEN} or more characters without spaces, as from: openssl rand -hex 32`,
  );
}
