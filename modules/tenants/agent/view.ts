// The caches of the tenant controller. They tell when to look; what is written or deleted is first read afresh.
import type { Logger } from 'pino';
import type { KubeClient } from '../../../platform/adapters/kubernetes/client.ts';
import { Informer, type InformerOptions } from '../../../platform/adapters/kubernetes/informer.ts';
import { NAMESPACES, SECRETS, type Resource } from '../../../platform/adapters/kubernetes/resources.ts';
import { withoutManagedFields } from '../../../platform/domain/kubernetes/field-owners.ts';
import { isSameJson } from '../../../platform/domain/kubernetes/json.ts';
import type { KubeObject } from '../../../platform/domain/kubernetes/objects.ts';
import { CHART_KINDS, GATEWAYS, OWNED, TENANTS } from '../adapters/custom-resources.ts';
import { MADE_BY_HELM, releaseOf } from '../adapters/helm/records.ts';
import { namespaceOf, TENANT_LABEL } from '../domain/names.ts';
import type { Gateway, OwnedObject, TenantObject } from '../domain/objects.ts';
import type { OwnedKind } from '../domain/owned.ts';

/** Helm's records, the kubeconfig and the chart's own Secret. */
const RELEASE_SECRET = /^(?:sh\.helm\.release\.v1\.|vc-)/;

type Source = Pick<Informer<KubeObject>, 'start' | 'healthy'>;

export class TenantView {
  readonly tenants: Informer<TenantObject>;
  readonly gateways: Informer<Gateway>;
  /** Names only. */
  readonly secrets: Informer<KubeObject>;
  readonly #namespaces: Informer<KubeObject>;
  readonly #owned: Informer<OwnedObject>[];
  readonly #chartObjects: Informer<KubeObject>[];
  readonly #sources: Source[] = [];

  constructor(client: KubeClient, log: Logger) {
    const follow = <T extends KubeObject>(
      resource: Resource<T>,
      options: Omit<InformerOptions<T>, 'log'>,
    ): Informer<T> => {
      const informer = new Informer(client, resource, { trim: withoutManagedFields, ...options, log });
      this.#sources.push(informer);
      return informer;
    };
    const indexes = { tenant: (object: KubeObject) => [tenantOf(object)].filter((name) => name !== undefined) };
    const names = { metadataOnly: true, trim: namesOnly };

    this.tenants = follow(TENANTS, {
      indexes: { namespace: ({ metadata, spec }) => [namespaceOf(metadata.name, spec)] },
    });
    this.gateways = follow(GATEWAYS, { optional: true });
    this.secrets = follow<KubeObject>(SECRETS, { ...names, indexes });
    this.#namespaces = follow(NAMESPACES, names);
    this.#owned = Object.values(OWNED)
      .flat()
      .map((resource) => follow(resource, { labelSelector: TENANT_LABEL, optional: true, indexes }));
    this.#chartObjects = CHART_KINDS.map((resource) => follow(resource, { ...names, labelSelector: MADE_BY_HELM }));
  }

  async start(signal: AbortSignal): Promise<void> {
    await Promise.all(this.#sources.map((source) => source.start(signal)));
  }

  get healthy(): boolean {
    return this.#sources.every(({ healthy }) => healthy);
  }

  /** Those with the tenant's label, in any namespace. */
  owned(kind: OwnedKind, tenant: string): OwnedObject[] {
    return this.#owned
      .filter(({ resource }) => resource.kind === kind)
      .flatMap((informer) => informer.byIndex('tenant', tenant));
  }

  /** The names of what Helm has made of that kind. Undefined for a kind that is not followed. */
  chartObjects(kind: string): Informer<KubeObject> | undefined {
    return [this.secrets, ...this.#chartObjects].find(({ resource }) => resource.kind === kind);
  }

  /** Names each tenant that a change concerns. Returns the ways to stop listening. */
  onChange(concern: (tenant: string) => void): (() => void)[] {
    const listen = <T extends KubeObject>(
      informer: Informer<T>,
      tenantsOf: (object: T) => (string | undefined)[],
      essenceOf: (object: T) => unknown = (object) => object,
    ): (() => void) =>
      informer.onChange((after, before) => {
        if (after && before && isSameJson(essenceOf(after), essenceOf(before))) return;
        for (const name of [after, before].flatMap((object) => (object ? tenantsOf(object) : [])))
          if (name !== undefined) concern(name);
      });
    const livingIn = (namespace = ''): string[] => this.tenants.byIndex('namespace', namespace).map(nameOf);

    return [
      listen(this.tenants, (tenant) => [nameOf(tenant)], unversioned),
      listen(
        this.gateways,
        () => this.tenants.list().map(nameOf),
        ({ spec }) => spec,
      ),
      listen(this.#namespaces, (namespace) => livingIn(nameOf(namespace))),
      listen(this.secrets, (secret) =>
        RELEASE_SECRET.test(nameOf(secret)) ? livingIn(secret.metadata.namespace) : [tenantOf(secret)],
      ),
      ...this.#chartObjects.map((informer) => listen(informer, (object) => livingIn(releaseOf(object).namespace))),
      ...this.#owned.map((informer) =>
        // What a quota counts as used changes with every pod.
        listen(
          informer,
          (object) => [tenantOf(object)],
          (object) => [unversioned(object), object.spec, { ...object.status, used: undefined }],
        ),
      ),
    ];
  }
}

function nameOf({ metadata }: KubeObject): string {
  return metadata.name;
}

function tenantOf({ metadata }: KubeObject): string | undefined {
  return metadata.labels?.[TENANT_LABEL];
}

/** It has the generation, so it changes with everything but the status. */
function unversioned({ metadata }: KubeObject): object {
  return { ...metadata, resourceVersion: undefined };
}

/** kubectl keeps a copy of what it applied in an annotation, a Secret's data included. */
function namesOnly({
  metadata: { name, namespace, uid, resourceVersion, labels, annotations = {} },
}: KubeObject): KubeObject {
  const helms = Object.entries(annotations).filter(([key]) => key.startsWith('meta.helm.sh/'));
  return { metadata: { name, namespace, uid, resourceVersion, labels, annotations: Object.fromEntries(helms) } };
}
