import { Option, type Command } from 'commander';
import { durationFrom } from '../../../platform/cli/arguments.ts';
import { reading } from '../../../platform/cli/options.ts';
import { HOUR } from '../../../platform/domain/time.ts';
import type { DoctorFlags } from './doctor.ts';

const EPILOGUE = `
Exit status: 0 when every blocking check passes, 1 when one does not or on an error, 2 for a wrong command line.`;

export function defineDoctor(command: Command): void {
  command
    .argument('[cluster]', 'by default every cluster; of several, only what needs attention is shown')
    .option('--recheck', 'run the checks again first')
    .addOption(
      new Option('--wait <duration>', 'how long to wait for those results')
        .argParser(durationFrom(0, HOUR))
        .default(90, '90s'),
    );
  reading(command)
    .addHelpText('after', EPILOGUE)
    .action(async (cluster: string | undefined, flags: DoctorFlags) => {
      await (await import('./doctor.ts')).doctor(cluster, flags);
    });
}
