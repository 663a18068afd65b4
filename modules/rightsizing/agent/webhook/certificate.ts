import type { Logger } from 'pino';
import type { KeyPair } from '../../../../platform/adapters/certificates/inspect.ts';
import { hasStatus, type KubeClient } from '../../../../platform/adapters/kubernetes/client.ts';
import { SECRETS, WEBHOOK_CONFIGURATIONS } from '../../../../platform/adapters/kubernetes/resources.ts';
import { unique } from '../../../../platform/domain/collections.ts';
import { isSameJson } from '../../../../platform/domain/kubernetes/json.ts';
import type {
  ObjectName,
  Secret,
  WebhookClientConfig,
  WebhookConfiguration,
} from '../../../../platform/domain/kubernetes/objects.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { MINUTE } from '../../../../platform/domain/time.ts';
import { advanceKeyring, readKeyring, toSecretData, type Keyring } from './keyring.ts';

const WEBHOOK_SECRET = 'allot-webhook-tls';

/** How long every API server is given to notice a new caBundle. It usually takes milliseconds. */
const SETTLE_FOR = 5 * MINUTE;
const MOST_ATTEMPTS = 5;

export interface CertificateSource {
  /** What to serve. It outlasts a refresh that fails. */
  readonly current: KeyPair | undefined;
  refresh: (now: number, signal?: AbortSignal) => Promise<void>;
}

export interface OwnCertificateOptions {
  client: KubeClient;
  namespace: string;
  /** The name of the MutatingWebhookConfiguration. */
  configuration: string;
  log: Logger;
}

/** The agent's own certificate. Every replica runs this; guarded writes to one Secret make them agree. */
export class OwnCertificate implements CertificateSource {
  readonly #options: OwnCertificateOptions;
  readonly #secretName: ObjectName;
  #current: KeyPair | undefined;
  #published: { authorities: string; since: number } | undefined;

  constructor(options: OwnCertificateOptions) {
    this.#options = options;
    this.#secretName = { namespace: options.namespace, name: WEBHOOK_SECRET };
  }

  get current(): KeyPair | undefined {
    return this.#current;
  }

  async refresh(now: number, signal?: AbortSignal): Promise<void> {
    const client = signal ? this.#options.client.fence(signal) : this.#options.client;
    for (let attempt = 1; ; attempt++) {
      try {
        await this.#reconcile(client, now);
        return;
      } catch (error) {
        if (!hasStatus(error, 409) || attempt === MOST_ATTEMPTS) throw error;
      }
    }
  }

  async #reconcile(client: KubeClient, now: number): Promise<void> {
    // Read in this order, the guard on the configuration also keeps an outdated Secret from being published.
    const configuration = await client.get(WEBHOOK_CONFIGURATIONS, { name: this.#options.configuration });
    const secret = await client.get(SECRETS, this.#secretName);
    const stored = readKeyring(secret?.data);
    this.#current = stored.serving ?? this.#current;
    if (!configuration?.webhooks?.length) {
      throw new SetupError(
        `The MutatingWebhookConfiguration ${this.#options.configuration} is missing or empty. ` +
          'Apply deploy/agent/webhook.yaml.',
      );
    }

    const hosts = unique(configuration.webhooks.map(({ clientConfig }) => hostOf(clientConfig)));
    const isTrusted = this.#secondsPublished(configuration, stored, now) >= SETTLE_FOR;
    const keyring = await advanceKeyring(stored, { hosts, now, isTrusted });
    if (!isSameJson(keyring, stored)) await this.#save(client, secret, keyring);
    this.#current = keyring.serving;
    if (!isPublished(configuration, keyring)) await this.#publish(client, configuration, keyring);
  }

  #secondsPublished(configuration: WebhookConfiguration, keyring: Keyring, now: number): number {
    const { authorities } = keyring;
    if (!isPublished(configuration, keyring)) this.#published = undefined;
    else if (this.#published?.authorities !== authorities) this.#published = { authorities, since: now };
    return now - (this.#published?.since ?? now);
  }

  async #save(client: KubeClient, secret: Secret | undefined, keyring: Keyring): Promise<void> {
    const data = toSecretData(keyring);
    if (secret) await client.replace(SECRETS, { ...secret, data });
    else await client.create(SECRETS, { metadata: this.#secretName, data }).catch(explainRefusal);
    this.#options.log.info({ secret: WEBHOOK_SECRET }, "updated the webhook's certificates");
  }

  async #publish(client: KubeClient, { metadata, webhooks }: WebhookConfiguration, keyring: Keyring): Promise<void> {
    const body = {
      metadata: { resourceVersion: metadata.resourceVersion },
      webhooks: webhooks?.map(({ name }) => ({ name, clientConfig: { caBundle: caBundleOf(keyring) } })),
    };
    await client.patch(WEBHOOK_CONFIGURATIONS, metadata, { type: 'strategic', body });
    this.#options.log.info({ configuration: metadata.name }, "published the webhook's authority");
  }
}

/** The name that the API server expects in the certificate. */
function hostOf({ service, url = '' }: WebhookClientConfig): string {
  return service ? `${service.name}.${service.namespace}.svc` : new URL(url).hostname.replace(/^\[|\]$/g, '');
}

function caBundleOf({ authorities }: Keyring): string {
  return Buffer.from(authorities).toString('base64');
}

function isPublished({ webhooks = [] }: WebhookConfiguration, keyring: Keyring): boolean {
  return webhooks.every(({ clientConfig }) => clientConfig.caBundle === caBundleOf(keyring));
}

function explainRefusal(error: unknown): never {
  if (!hasStatus(error, 403)) throw error;
  throw new SetupError(
    `The Secret ${WEBHOOK_SECRET} is missing, and the agent may not create it. Apply deploy/agent/webhook.yaml.`,
  );
}
