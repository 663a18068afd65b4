import type { CommandEntry } from '../../platform/cli/options.ts';

export const commands: CommandEntry[] = [
  {
    name: 'agent',
    summary: 'run the agent of a cluster',
    define: async (command) => {
      (await import('./command.ts')).defineAgent(command);
    },
  },
];
