// Whether the agent and its hub fit together.
import type { SemVer } from 'semver';
import parseVersion from 'semver/functions/parse.js';
import { advice, pass, problem, unknown } from '../../../fleet/domain/readiness/finding.ts';
import type { Finding, SelfCheckInput } from './finding.ts';

const MOST_SKEW = 30;
const DEVELOPMENT_BUILD = /^v?0\.0\.0|[-+.]dev/;

export function checkVersion({ agentVersion, hub }: SelfCheckInput): Finding {
  const agent = releaseOf(agentVersion);
  if (!agent) return pass(`${agentVersion} is a development build, which works with any hub.`);
  if (!hub) return unknown('The hub has not answered yet, so its version is not known.');

  const { version = '', minAgentVersion = '' } = hub;
  const [release, oldest] = [releaseOf(version), releaseOf(minAgentVersion)];
  if (oldest && agent.compareMain(oldest) < 0) {
    const message = `The agent is ${agentVersion}, and the hub needs at least ${minAgentVersion}.`;
    return problem(message, advice(`Upgrade the agent to ${release ? version : minAgentVersion}.`));
  }
  if (release && agent.compareMain(`${release.major}.${release.minor + 1}.0`) >= 0) {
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

function releaseOf(version: string): SemVer | null {
  return DEVELOPMENT_BUILD.test(version) ? null : parseVersion(version, { loose: true });
}
