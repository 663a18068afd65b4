import { bodyOf } from '../../../../platform/adapters/hub/client.ts';
import { monotonicNow } from '../../../../platform/adapters/waiting.ts';
import { isSameJson } from '../../../../platform/domain/kubernetes/json.ts';
import { hubUidOf } from '../../domain/hub-sync.ts';
import { observationOf } from '../../domain/observation.ts';
import type { ObservedTenant, TenantConfig, TenantOutcome, TenantReport } from '../../../../generated/models.ts';
import type { SyncContext } from './context.ts';
import { Kubeconfigs } from './kubeconfigs.ts';

/** Seconds after which a report is sent even if nothing has changed. */
const REPORT_EVERY = 45;
const KUBECONFIGS_PER_REPORT = 50;

export class Reporter {
  readonly #context: SyncContext;
  readonly #kubeconfigs: Kubeconfigs;
  #last?: { at: number; config: TenantConfig; report: TenantReport };

  constructor(context: SyncContext) {
    this.#context = context;
    this.#kubeconfigs = new Kubeconfigs(context);
  }

  async report(config: TenantConfig, outcomes: TenantOutcome[], signal: AbortSignal): Promise<void> {
    const listed = new Set([...config.items, ...config.tombstones].map(({ name, uid }) => `${name}/${uid}`));
    const items: ObservedTenant[] = [];
    const texts = new Map<string, string | undefined>();
    for (const tenant of this.#context.tenants.list()) {
      const { name } = tenant.metadata;
      const kubeconfig = await this.#kubeconfigs.of(tenant);
      const observation = observationOf(tenant, listed.has(`${name}/${hubUidOf(tenant) ?? ''}`));
      items.push({ ...observation, kubeconfigDigest: kubeconfig?.digest });
      texts.set(name, kubeconfig?.text);
    }
    const report = { items, outcomes };
    if (this.#isKnown(config, report)) return;

    const at = monotonicNow();
    let wanted = await this.#send(report, signal);
    while (wanted.length > 0) {
      const batch = wanted.slice(0, KUBECONFIGS_PER_REPORT);
      for (const item of items) item.kubeconfig = batch.includes(item.name) ? texts.get(item.name) : undefined;
      await this.#send(report, signal);
      wanted = wanted.slice(KUBECONFIGS_PER_REPORT);
    }
    for (const item of items) item.kubeconfig = undefined;
    this.#last = { at, config, report };
  }

  #isKnown(config: TenantConfig, report: TenantReport): boolean {
    const last = this.#last;
    return last?.config === config && monotonicNow() - last.at < REPORT_EVERY && isSameJson(last.report, report);
  }

  /** Returns the names of the tenants whose kubeconfig the hub lacks. */
  async #send(body: TenantReport, signal: AbortSignal): Promise<string[]> {
    const { hub, cluster } = this.#context;
    const call = hub.POST('/v1/clusters/{cluster}/tenant-status', { params: { path: { cluster } }, body, signal });
    return (await bodyOf(call)).kubeconfigsWanted;
  }
}
