import type { Command } from 'commander';

export function defineClient(command: Command): void {
  command.description('who may lease devices');
}
