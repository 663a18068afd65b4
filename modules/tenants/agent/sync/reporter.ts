import type { ObservedTenant, TenantConfig, TenantOutcome, TenantReport } from '../../../../generated/models.ts';
import { sha256Of } from '../../../../platform/adapters/digest.ts';
import { bodyOf } from '../../../../platform/adapters/hub/client.ts';
import { SECRETS } from '../../../../platform/adapters/kubernetes/resources.ts';
import { monotonicNow } from '../../../../platform/adapters/waiting.ts';
import { isSameJson } from '../../../../platform/domain/kubernetes/json.ts';
import type { KubeObject } from '../../../../platform/domain/kubernetes/objects.ts';
import { hubUidOf } from '../../domain/hub-sync.ts';
import { KUBECONFIG_KEY, kubeconfigSecretOf } from '../../domain/names.ts';
import type { TenantObject } from '../../domain/objects.ts';
import { observationOf } from '../../domain/observation.ts';
import type { SyncContext } from './apply.ts';

/** Seconds after which a report is sent even if nothing has changed. */
const REPORT_EVERY = 45;
const KUBECONFIGS_PER_REPORT = 50;

const MOST_BYTES = 65_536;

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

export interface Kubeconfig {
  text: string;
  digest: string;
}

/** The kubeconfigs of Ready tenants, each read once for every version of its Secret. */
class Kubeconfigs {
  readonly #context: SyncContext;
  readonly #bySecret = new WeakMap<KubeObject, Kubeconfig | undefined>();

  constructor(context: SyncContext) {
    this.#context = context;
  }

  async of({ metadata, status: { phase, namespace } = {} }: TenantObject): Promise<Kubeconfig | undefined> {
    if (phase !== 'Ready' || !namespace || metadata.deletionTimestamp) return undefined;
    const secret = this.#context.secrets.get({ namespace, name: kubeconfigSecretOf(metadata.name) });
    if (!secret) return undefined;
    if (!this.#bySecret.has(secret)) this.#bySecret.set(secret, await this.#read(secret));
    return this.#bySecret.get(secret);
  }

  async #read({ metadata: { namespace, name } }: KubeObject): Promise<Kubeconfig | undefined> {
    const { client, log } = this.#context;
    const secret = await client.get(SECRETS, { namespace, name });
    const bytes = Buffer.from(secret?.data?.[KUBECONFIG_KEY] ?? '', 'base64');
    if (bytes.length > 0 && bytes.length <= MOST_BYTES && !bytes.includes(0)) {
      return { text: bytes.toString(), digest: sha256Of(bytes) };
    }
    log.warn({ namespace, secret: name }, 'the kubeconfig is not text of up to 64 KiB, so the hub does not get it');
    return undefined;
  }
}
