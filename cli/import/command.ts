import type { Command } from 'commander';

export function defineImport(command: Command): void {
  command.description('take over from another controller');
}
