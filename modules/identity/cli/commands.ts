import type { CommandEntry } from '../../../platform/cli/options.ts';

export const commands: CommandEntry[] = [
  {
    name: 'login',
    summary: 'sign in to a hub',
    callsHub: true,
    define: async (command) => {
      (await import('./login-command.ts')).defineLogin(command);
    },
  },
  {
    name: 'logout',
    summary: 'end and forget a login',
    callsHub: true,
    define: async (command) => {
      (await import('./login-command.ts')).defineLogout(command);
    },
  },
  {
    name: 'tokens',
    summary: 'list, create and revoke API tokens',
    callsHub: true,
    define: async (command) => {
      (await import('./tokens-command.ts')).defineTokens(command);
    },
  },
  {
    name: 'suspended',
    summary: 'review tokens and users after a restore',
    callsHub: true,
    define: async (command) => {
      (await import('./suspended-command.ts')).defineSuspended(command);
    },
  },
];
