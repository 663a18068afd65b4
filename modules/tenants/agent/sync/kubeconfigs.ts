import { sha256Of } from '../../../../platform/adapters/digest.ts';
import { SECRETS } from '../../../../platform/adapters/kubernetes/resources.ts';
import type { KubeObject } from '../../../../platform/domain/kubernetes/objects.ts';
import { KUBECONFIG_KEY, kubeconfigSecretOf } from '../../domain/names.ts';
import type { TenantObject } from '../../domain/objects.ts';
import type { SyncContext } from './context.ts';

const MOST_BYTES = 65_536;

export interface Kubeconfig {
  text: string;
  digest: string;
}

/** The kubeconfigs of Ready tenants, each read once for every version of its Secret. */
export class Kubeconfigs {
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
