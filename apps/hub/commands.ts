import type { CommandEntry } from '../../platform/cli/options.ts';

export const commands: CommandEntry[] = [
  {
    name: 'serve',
    summary: 'run the hub',
    define: async (command) => {
      (await import('./serve/command.ts')).defineServe(command);
    },
  },
  {
    name: 'backup',
    summary: "save the hub's database in a file",
    define: async (command) => {
      (await import('./backup/command.ts')).defineBackup(command);
    },
  },
  {
    name: 'restore',
    summary: 'fill a new database from a backup',
    define: async (command) => {
      (await import('./backup/command.ts')).defineRestore(command);
    },
  },
  {
    name: 'rotate-key',
    summary: "encrypt the hub's secrets with a new key",
    define: async (command) => {
      (await import('./secrets-key/command.ts')).defineRotateKey(command);
    },
  },
];
