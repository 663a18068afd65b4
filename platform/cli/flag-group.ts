import type { Command, Option } from 'commander';

/** Flags under one heading of the help, and the options that they set. */
export interface FlagGroup<Flags, Options> {
  heading: string;
  options(): Option[];
  /** Throws a UsageError for what cannot be. Secrets come from the environment or from files. */
  read(flags: Flags, environment: NodeJS.ProcessEnv): Options | Promise<Options>;
}

export function addFlags(command: Command, groups: readonly FlagGroup<never, object>[]): void {
  for (const group of groups) {
    command.optionsGroup(group.heading);
    for (const option of group.options()) command.addOption(option);
  }
}
