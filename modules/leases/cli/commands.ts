import type { CommandEntry } from '../../../platform/cli/options.ts';

export const commands: CommandEntry[] = [
  {
    name: 'lease',
    summary: 'take, extend, share and release devices',
    callsHub: true,
    define: async (command) => {
      (await import('./lease-command.ts')).defineLease(command);
    },
  },
  {
    name: 'client',
    summary: 'who may lease devices',
    callsHub: true,
    define: async (command) => {
      (await import('./client-command.ts')).defineClient(command);
    },
  },
  {
    name: 'exporter',
    summary: 'the devices that can be leased',
    callsHub: true,
    define: async (command) => {
      (await import('./exporter-command.ts')).defineExporter(command);
    },
  },
  {
    name: 'import',
    summary: 'take over from another controller',
    callsHub: true,
    define: async (command) => {
      (await import('./import/command.ts')).defineImport(command);
    },
  },
];
