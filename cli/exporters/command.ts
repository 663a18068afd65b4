import type { Command } from 'commander';

export function defineExporter(command: Command): void {
  command.description('the devices that can be leased');
}
