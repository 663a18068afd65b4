import type { Command } from 'commander';
import { withDeadline, writing } from '../../../platform/cli/options.ts';
import type { PauseFlags } from './pause.ts';

export function definePause(command: Command): void {
  define(withDeadline(command, 'resume'), true);
}

export function defineResume(command: Command): void {
  define(command, false);
}

function define(command: Command, paused: boolean): void {
  command.argument('[cluster]', 'the cluster').option('--fleet', 'the whole fleet instead');
  writing(command).action(async (cluster: string | undefined, flags: PauseFlags) => {
    await (await import('./pause.ts')).setPaused(paused, cluster, flags);
  });
}
