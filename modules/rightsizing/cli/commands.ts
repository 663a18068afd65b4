import type { CommandEntry } from '../../../platform/cli/options.ts';
import type { LoadPricing } from './report/input.ts';

export function commands({ loadPricing }: { loadPricing: LoadPricing }): CommandEntry[] {
  return [
    {
      name: 'report',
      summary: 'recommend requests and limits, without a hub',
      define: async (command) => {
        (await import('./report/command.ts')).defineReport(command, loadPricing);
      },
    },
    {
      name: 'backtest',
      summary: 'compare sizing rules on past usage',
      define: async (command) => {
        (await import('./backtest/command.ts')).defineBacktest(command);
      },
    },
    {
      name: 'patch',
      summary: 'write recommendations into manifests',
      define: async (command) => {
        (await import('./patch/command.ts')).definePatch(command);
      },
    },
    {
      name: 'undo',
      summary: "take the agent's changes back",
      define: async (command) => {
        (await import('./undo/command.ts')).defineUndo(command);
      },
    },
    {
      name: 'workloads',
      summary: 'list workloads and what they could save',
      callsHub: true,
      define: async (command) => {
        (await import('./workloads/command.ts')).defineWorkloads(command);
      },
    },
    {
      name: 'explain',
      summary: "show how a workload's recommendation and modes came about",
      callsHub: true,
      define: async (command) => {
        (await import('./workloads/command.ts')).defineExplain(command);
      },
    },
    {
      name: 'approve',
      summary: "let the agent apply a workload's recommendation once",
      callsHub: true,
      define: async (command) => {
        (await import('./workloads/command.ts')).defineApprove(command);
      },
    },
    {
      name: 'pause',
      summary: 'stop automatic changes in a cluster or the fleet',
      callsHub: true,
      define: async (command) => {
        (await import('./pause-command.ts')).definePause(command);
      },
    },
    {
      name: 'resume',
      summary: 'end a pause',
      callsHub: true,
      define: async (command) => {
        (await import('./pause-command.ts')).defineResume(command);
      },
    },
  ];
}
