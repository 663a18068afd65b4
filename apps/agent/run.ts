import { setFlagsFromString } from 'node:v8';
import { startAgent } from './start.ts';
import { firstSignal, openLog } from '../../platform/cli/daemon.ts';
import type { AgentFlags } from './command.ts';
import { configOf } from './flags.ts';

export async function runAgent(flags: AgentFlags, version: string): Promise<void> {
  // V8 would let the heap grow to four times what is live, and an agent runs in every cluster.
  setFlagsFromString('--heap-growing-percent=30');
  const config = await configOf(flags, version, process.env);
  const log = openLog(flags.logLevel);
  const stopRequested = firstSignal();
  const agent = await startAgent(config, log);
  log.info({ version, ports: agent.ports }, 'started');
  log.info({ signal: await Promise.race([stopRequested, agent.ended]) }, 'stopping');
  await agent.stop();
}
