import { durationFrom, setting, urlOption, UsageError } from '../../../platform/cli/arguments.ts';
import type { FlagGroup } from '../../../platform/cli/flag-group.ts';
import { connectionOf, storeOptions, type StoreFlags } from '../../../platform/cli/store-options.ts';
import { DAY, MINUTE } from '../../../platform/domain/time.ts';
import { DEFAULT_CHART } from '../domain/maintenance/chart.ts';
import type { FleetOptions } from './context.ts';

type Flags = Omit<FleetOptions, 'updateUrl'> & { updateUrl?: string };

const CHART = /^(?:oci:\/\/[^/\s]+(?:\/[^/\s]+)+|\.{0,2}\/.+)$/;

export const storeFlags: FlagGroup<StoreFlags, FleetOptions> = {
  heading: 'Metrics store:',
  options: storeOptions,
  read: (flags) => ({
    prometheus: connectionOf(flags),
    clusterLabel: flags.clusterLabel,
    queryApiOnly: flags.queryApiOnly,
  }),
};

export const maintenanceFlags: FlagGroup<Flags, FleetOptions> = {
  heading: 'Maintenance:',
  options: () => [
    setting('--update-url <url>', "look for newer versions in this list of releases, in GitHub's format"),
    setting('--update-interval <duration>', 'how often (default: 24h)').argParser(durationFrom(10 * MINUTE, 30 * DAY)),
    setting('--chart <reference>', `the Helm chart in install snippets (default: ${DEFAULT_CHART})`),
    setting('--chart-repository <url>', 'the Git repository in which Argo CD finds a chart that is a path'),
    setting('--chart-version <version>', "of the chart that installed this hub (default in snippets: the hub's)"),
    setting('--image-registry <host/path>', 'the registry of the images in install snippets'),
  ],
  read: ({ updateUrl, updateInterval, chart, chartRepository, chartVersion, imageRegistry }) => {
    if (chart !== undefined && !CHART.test(chart)) {
      throw new UsageError(
        '--chart must be like oci://registry.example.com/charts/allot, or a path starting with ./ or /.',
      );
    }
    const example = 'https://api.github.com/repos/OWNER/NAME/releases';
    return {
      updateUrl:
        updateUrl === undefined ? undefined : urlOption('--update-url', updateUrl, ['https:', 'http:'], example),
      updateInterval,
      chart,
      chartRepository,
      chartVersion,
      imageRegistry,
    };
  },
};
