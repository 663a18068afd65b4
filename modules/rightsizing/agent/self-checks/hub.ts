// Whether the agent and its hub fit together.
import { advice, pass, problem, unknown } from '../../../fleet/domain/readiness/finding.ts';
import type { Finding, SelfCheckInput } from './finding.ts';

const MOST_SKEW = 30;
const RELEASE = /^v?(\d+)\.(\d+)\.(\d+)(?:[-+].*)?$/;
const DEVELOPMENT_BUILD = /^v?0\.0\.0|[-+.]dev/;

export function checkVersion({ agentVersion, hub }: SelfCheckInput): Finding {
  const agent = releaseOf(agentVersion);
  if (!agent) return pass(`${agentVersion} is a development build, which works with any hub.`);
  if (!hub) return unknown('The hub has not answered yet, so its version is not known.');

  const { version = '', minAgentVersion = '' } = hub;
  if (isBefore(agent, releaseOf(minAgentVersion))) {
    const message = `The agent is ${agentVersion}, and the hub needs at least ${minAgentVersion}.`;
    return problem(message, advice(`Upgrade the agent to ${releaseOf(version) ? version : minAgentVersion}.`));
  }
  if (isBefore(releaseOf(version)?.slice(0, 2), agent.slice(0, 2))) {
    const remedy = advice(`Upgrade the hub to ${agentVersion}, or run the agent at ${version}.`);
    return problem(`The agent (${agentVersion}) is ahead of the hub (${version}).`, remedy);
  }
  return pass(`The hub supports agent ${agentVersion}.`);
}

export function checkClock({ hub }: SelfCheckInput): Finding {
  if (hub?.clockSkew === undefined) return unknown('The hub has not told its time yet.');
  const skew = Math.round(Math.abs(hub.clockSkew));
  if (skew <= MOST_SKEW) return pass(`The clocks of the agent and the hub agree to within ${MOST_SKEW} s.`);
  return problem(
    `The clocks of the agent and the hub are ${skew} s apart, which shifts windows, cooldowns and the times of events.`,
    advice("Turn on time synchronization (NTP) on the agent's nodes and on the hub's machine."),
  );
}

function releaseOf(version: string): number[] | undefined {
  return DEVELOPMENT_BUILD.test(version) ? undefined : RELEASE.exec(version)?.slice(1).map(Number);
}

/** False unless both are known. */
function isBefore(a: number[] | undefined, b: number[] | undefined): boolean {
  const differences = a && b ? a.map((part, index) => part - (b[index] ?? 0)) : [];
  return (differences.find((difference) => difference !== 0) ?? 0) < 0;
}
