// What the agent finds out beside its workloads: whether it can do its job, and how full the nodes are.
import type { CapacityReport } from '../../../generated/models.ts';
import { MINUTE } from '../../../platform/domain/time.ts';
import type { Agent } from './agent.ts';
import type { HubLink } from './hub-link.ts';
import { runSelfChecks } from './self-checks/index.ts';
import type { StatusReporter } from './status-reporter.ts';

const CHECK_EVERY = 10 * MINUTE;
const CAPACITY = { every: 5 * MINUTE, resentAfter: 30 * MINUTE };

export async function checkSelf(agent: Agent, link?: HubLink): ReturnType<typeof runSelfChecks> {
  const { config, client, view, resolver, clock, log } = agent;
  const { webhook, rules, version } = config;
  const found = await runSelfChecks({
    client,
    namespace: agent.namespace,
    now: clock(),
    agentVersion: version,
    hub: link?.config && {
      version: link.config.hubVersion,
      minAgentVersion: link.config.minAgentVersion,
      clockSkew: link.clockSkew,
    },
    readOnly: rules.readOnly,
    webhook: webhook && { configuration: webhook.configuration, certManager: webhook.certFiles !== undefined },
    unsupportedNodes: rules.unsupportedNodes,
    nodes: view.nodes.list(),
    namespaces: view.namespaces.list().map(({ metadata }) => metadata.name),
    policies: resolver.candidates,
  });
  for (const { id, status, message, remediation } of found.checks) {
    if (status === 'fail') log.warn({ check: id, remediation }, message);
  }
  return found;
}

export class Findings {
  readonly #agent: Agent;
  readonly #link: HubLink;
  readonly #reporter: StatusReporter;
  #checked?: { at: number; trigger: string };
  #capacityReadAt = -Infinity;
  #capacity?: { at: number; report: CapacityReport };

  constructor(agent: Agent, link: HubLink, reporter: StatusReporter) {
    this.#agent = agent;
    this.#link = link;
    this.#reporter = reporter;
  }

  /** Hands to the reporter whatever is due. */
  async refresh(): Promise<void> {
    await this.#refreshChecks();
    await this.#refreshCapacity();
  }

  async #refreshChecks(): Promise<void> {
    const now = this.#agent.clock();
    const { epoch, hubVersion, flags } = this.#link.config ?? {};
    // Compared and not ordered, because the hub's clock is not this one.
    const trigger = [epoch, hubVersion, flags?.recheckRequestedAt].join();
    if (this.#checked?.trigger === trigger && now - this.#checked.at < CHECK_EVERY) return;
    this.#reporter.add('checks', await checkSelf(this.#agent, this.#link));
    this.#checked = { at: now, trigger };
  }

  async #refreshCapacity(): Promise<void> {
    const { client, view, capacity, clock } = this.#agent;
    const now = clock();
    if (now - this.#capacityReadAt < CAPACITY.every) return;
    this.#capacityReadAt = now;
    const report = await capacity.read({
      client,
      now,
      nodes: view.nodes.list(),
      pods: view.pods.list(),
      budgets: view.disruptionBudgets.list(),
      workloadOf: (pod) => view.workloadOf(pod),
    });
    const sent = this.#capacity;
    if (sent && now - sent.at < CAPACITY.resentAfter && capacity.isSame(report, sent.report)) return;
    this.#capacity = { at: now, report };
    this.#reporter.add('capacity', { capacity: report });
  }
}
