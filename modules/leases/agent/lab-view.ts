import type { Logger } from 'pino';
import { LabKind } from '../../../generated/models.ts';
import type { KubeClient } from '../../../platform/adapters/kubernetes/client.ts';
import { Informer } from '../../../platform/adapters/kubernetes/informer.ts';
import { CONFIG_MAPS } from '../../../platform/adapters/kubernetes/resources.ts';
import { withoutManagedFields } from '../../../platform/domain/kubernetes/field-owners.ts';
import type { ConfigMap } from '../../../platform/domain/kubernetes/objects.ts';
import { LAB_RESOURCES, TOKEN_SECRETS, withoutData } from '../adapters/custom-resources.ts';
import {
  CA_CONFIG_MAP,
  SECRET_SUFFIXES,
  secretNameOf,
  type ClusterObject,
  type TokenSecret,
} from '../domain/cluster/objects.ts';

/** One namespace of the cluster, kept current by watches. */
export class LabView {
  readonly namespace: string;
  readonly objects: Record<LabKind, Informer<ClusterObject>>;
  readonly secrets: Informer<TokenSecret>;
  readonly authority: Informer<ConfigMap>;
  readonly #client: KubeClient;

  constructor(client: KubeClient, namespace: string, log: Logger) {
    const watch = (kind: LabKind): Informer<ClusterObject> =>
      new Informer(client, LAB_RESOURCES[kind], { namespace, trim: withoutManagedFields, log });
    this.#client = client;
    this.namespace = namespace;
    this.objects = {
      policies: watch('policies'),
      clients: watch('clients'),
      exporters: watch('exporters'),
      leases: watch('leases'),
    };
    this.secrets = new Informer(client, TOKEN_SECRETS, { namespace, trim: withoutData, log });
    const fieldSelector = `metadata.name=${CA_CONFIG_MAP.name}`;
    this.authority = new Informer(client, CONFIG_MAPS, { namespace, fieldSelector, log });
  }

  async start(signal: AbortSignal): Promise<void> {
    await Promise.all(this.#all().map((informer) => informer.start(signal)));
  }

  get healthy(): boolean {
    return this.#all().every(({ healthy }) => healthy);
  }

  /** Each kind has a watch of its own, so a lease can show before the exporter or policy that was made just ahead of it. */
  async catchUpWithDefinitions(): Promise<void> {
    for (const informer of [this.objects.policies, this.objects.clients, this.objects.exporters]) {
      for (const object of await this.#client.list(informer.resource, { namespace: this.namespace }))
        informer.assume(object);
    }
  }

  get(kind: LabKind, name: string): ClusterObject | undefined {
    return this.objects[kind].get({ namespace: this.namespace, name });
  }

  secretOf(kind: LabKind, name: string): TokenSecret | undefined {
    if (kind !== 'clients' && kind !== 'exporters') return undefined;
    return this.secrets.get({ namespace: this.namespace, name: secretNameOf(kind, name) });
  }

  /** A change to a Secret counts as one to the object that it is named after. */
  onChange(listener: (kind: LabKind, name: string) => void): void {
    for (const kind of LabKind) {
      this.objects[kind].onChange((after, before) => {
        listener(kind, (after ?? before)?.metadata.name ?? '');
      });
    }
    this.secrets.onChange((after, before) => {
      const name = (after ?? before)?.metadata.name ?? '';
      for (const kind of ['clients', 'exporters'] as const) {
        if (name.endsWith(SECRET_SUFFIXES[kind])) listener(kind, name.slice(0, -SECRET_SUFFIXES[kind].length));
      }
    });
  }

  #all(): Pick<Informer<ClusterObject>, 'start' | 'healthy'>[] {
    return [...Object.values(this.objects), this.secrets, this.authority];
  }
}
