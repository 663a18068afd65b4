import type { CommandEntry } from '../../../platform/cli/options.ts';

export const commands: CommandEntry[] = [
  {
    name: 'ledger',
    summary: 'show what each team held, used and cost',
    callsHub: true,
    define: async (command) => {
      (await import('./ledger-command.ts')).defineLedger(command);
    },
  },
];
