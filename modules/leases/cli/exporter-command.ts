import type { Command } from 'commander';
import { defineMember } from './member-command.ts';
import { inNamespace, pair, type ObjectFlags } from './options.ts';

const EPILOGUE = `
Example:
  allot exporter create bench -n lab -l board=mock -o config \\
    --driver power=jumpstarter_driver_power.driver.MockPower > bench.yaml
  jmp run --exporter-config bench.yaml`;

const SWITCHES = [
  ['disable', 'grant it to nobody new; a lease that holds it runs on', false],
  ['enable', 'grant it again, also after it was set aside', true],
] as const;

export function defineExporter(command: Command): void {
  command.addHelpText('after', EPILOGUE);
  defineMember(command, { noun: 'exporter', withConfig, load: async () => (await import('./exporters.ts')).exporters });
  for (const [verb, description, enabled] of SWITCHES) {
    inNamespace(command.command(verb).description(description).argument('<name>', 'the exporter')).action(
      async (name: string, flags: ObjectFlags) => {
        await (await import('./exporters.ts')).exporters.update(name, { enabled }, flags);
      },
    );
  }
}

function withConfig(command: Command): Command {
  return command.option('--driver <name=class>', 'a driver for the config file to export; repeatable', pair);
}
