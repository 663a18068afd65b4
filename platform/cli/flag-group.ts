import type { Option } from 'commander';

/** The flags of one area of the hub. `allot --help` loads these files, so they import nothing heavy at the top. */
export interface OptionGroup<Flags, Options> {
  heading: string;
  options(): Option[];
  /** Throws a UsageError for what cannot be. Secrets come from the environment or from files. */
  read(flags: Flags, environment: NodeJS.ProcessEnv): Options | Promise<Options>;
}
