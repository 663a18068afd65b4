import type { CommandEntry } from '../../../platform/cli/options.ts';

export const commands: CommandEntry[] = [
  {
    name: 'clusters',
    summary: 'list, add and remove clusters',
    callsHub: true,
    define: async (command) => {
      (await import('./clusters-command.ts')).defineClusters(command);
    },
  },
  {
    name: 'doctor',
    summary: 'check whether clusters are ready, and say what to fix',
    callsHub: true,
    define: async (command) => {
      (await import('./doctor-command.ts')).defineDoctor(command);
    },
  },
];
