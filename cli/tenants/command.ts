import type { Command } from 'commander';

export function defineTenant(command: Command): void {
  command.description('virtual clusters with a quota');
}
