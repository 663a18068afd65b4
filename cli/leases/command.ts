import type { Command } from 'commander';

export function defineLease(command: Command): void {
  command.description('take, extend, share and release devices');
}
