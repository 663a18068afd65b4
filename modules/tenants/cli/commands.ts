import type { CommandEntry } from '../../../platform/cli/options.ts';

export const commands: CommandEntry[] = [
  {
    name: 'tenant',
    summary: 'virtual clusters with a quota',
    callsHub: true,
    define: async (command) => {
      (await import('./tenant-command.ts')).defineTenant(command);
    },
  },
];
