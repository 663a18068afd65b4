import { InvalidArgumentError } from 'commander';
import { isLabelKey } from '../../../platform/domain/kubernetes/labels.ts';
import { DEFAULT_OWNER_LABEL, type TeamsOptions } from '../hub/teams/options.ts';
import { setting } from '../../../platform/cli/arguments.ts';
import type { OptionGroup } from '../../../platform/cli/flag-group.ts';

export const teams: OptionGroup<{ ownerLabel?: string }, TeamsOptions> = {
  heading: 'Teams:',
  options: () => [
    setting(
      '--owner-label <key>',
      `the label that names the team of a workload or namespace (default: ${DEFAULT_OWNER_LABEL})`,
    ).argParser(labelKey),
  ],
  read: ({ ownerLabel }) => ({ ownerLabel }),
};

function labelKey(text: string): string {
  if (isLabelKey(text)) return text;
  throw new InvalidArgumentError('Give the key of a Kubernetes label, such as example.com/owner.');
}
