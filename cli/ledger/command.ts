import type { Command } from 'commander';

export function defineLedger(command: Command): void {
  command.description('what each team held, used and cost');
}
