import { Option, type Command } from 'commander';
import { withHubOptions, type HubFlags } from '../../../platform/cli/options.ts';
import type { LoginFlags } from './login.ts';

const EPILOGUE = `
A terminal is asked for the password or token without echo. Otherwise it is the first line of standard input, and the
second is the new password if the hub requires one. ALLOT_URL and ALLOT_TOKEN win over a stored login.

Examples:
  allot login https://allot.example.com
  allot login https://allot.example.com --with-token < token.txt`;

export function defineLogin(command: Command): void {
  command
    .description('Sign in to a hub, and remember it for the other commands.')
    .argument('[url]', 'the hub; by default the same as last time')
    .option('-u, --user <name>', 'sign in with this user and a password')
    .addOption(new Option('--with-token', 'use an API token').conflicts('user'));
  withHubOptions(command)
    .addHelpText('after', EPILOGUE)
    .action(async (url: string | undefined, flags: LoginFlags) => {
      await (await import('./login.ts')).login({ ...flags, url: url ?? flags.url });
    });
}

export function defineLogout(command: Command): void {
  command.argument('[url]', 'the hub; by default that of the latest login');
  withHubOptions(command).action(async (url: string | undefined, flags: HubFlags) => {
    await (await import('./login.ts')).logout({ ...flags, url: url ?? flags.url });
  });
}
