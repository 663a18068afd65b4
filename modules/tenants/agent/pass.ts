// One pass over one tenant: what its steps share, and how they report.
import type { Logger } from 'pino';
import { KubeError, type KubeClient } from '../../../platform/adapters/kubernetes/client.ts';
import { saveStatus } from '../../../platform/agent/writes.ts';
import type { Chart } from '../adapters/helm/chart.ts';
import { HelmError, type Helm, type ReleaseName } from '../adapters/helm/helm.ts';
import { namespaceOf } from '../domain/names.ts';
import type { TenantObject } from '../domain/objects.ts';
import type { TenantSettings } from '../domain/settings.ts';
import { statusOf, type TenantState } from '../domain/status.ts';
import type { HelmCache } from './helm-cache.ts';
import type { TenantView } from './view.ts';

/** These say nothing about the tenant: no answer, a stale read, or an API server that is busy or restarting. */
const PASSING = [0, 409, 429, 502, 503, 504];

/** What passes share during one term as the leader. Durations are seconds. */
export interface TenantTerm {
  /** It stops working when the term ends. */
  client: KubeClient;
  leading: AbortSignal;
  view: TenantView;
  helm: Helm;
  chart: Chart;
  settings: TenantSettings;
  /** Namespaces that no tenant may have. */
  reserved: string[];
  stuckAfter: number;
  /** Between passes over a tenant for which nothing has changed. */
  interval: number;
  clock: () => number;
}

/** Ends a pass early, and says where that leaves the tenant. */
export class Halt extends Error {
  readonly state: TenantState;

  constructor(state: TenantState) {
    super(state.message);
    this.state = state;
  }
}

/** A step cannot be taken as the cluster is. */
export class Refusal extends Error {}

export class Pass {
  readonly term: TenantTerm;
  readonly memory: HelmCache;
  readonly log: Logger;
  /** Its name is the tenant's, and its namespace the one that the tenant has or asks for. */
  readonly release: ReleaseName;
  tenant: TenantObject;
  /** As last seen. */
  hasNamespace: boolean;

  constructor(term: TenantTerm, tenant: TenantObject, memory: HelmCache, log: Logger) {
    const { metadata, spec, status } = tenant;
    this.term = term;
    this.memory = memory;
    this.log = log;
    this.release = { name: metadata.name, namespace: status?.namespace ?? namespaceOf(metadata.name, spec) };
    this.tenant = tenant;
    this.hasNamespace = status?.namespace !== undefined;
  }

  async report(state: TenantState): Promise<void> {
    const { client, view, clock } = this.term;
    const before = this.tenant;
    const status = statusOf(before, state, this.hasNamespace ? this.release.namespace : undefined, clock());
    this.tenant = await saveStatus(client, view.tenants, before, status);
    if (status.message === before.status?.message) return;
    const { phase, reason } = state;
    this.log[phase === 'Failed' ? 'warn' : 'info'](
      { phase, reason, detail: status.message },
      "a tenant's status changed",
    );
  }
}

/** A refusal, be it the API server's or Helm's, halts the pass, with the state that `explain` makes of its message. */
export async function orHalt<T>(work: Promise<T>, explain: (message: string) => TenantState): Promise<T> {
  try {
    return await work;
  } catch (error) {
    const isRefusal =
      error instanceof Refusal ||
      error instanceof HelmError ||
      (error instanceof KubeError && !PASSING.includes(error.status));
    throw isRefusal ? new Halt(explain(error.message)) : error;
  }
}
