// The objects that the controller keeps for a tenant beside its Helm release.
import { isMapping } from '../../../platform/domain/json-data.ts';
import { isSameJson } from '../../../platform/domain/kubernetes/json.ts';
import type { Labels } from '../../../platform/domain/kubernetes/objects.ts';
import { certificateOf, labelsOf, namespaceOf, TENANT_LABEL } from './names.ts';
import type { OwnedObject, TenantObject } from './objects.ts';
import { hardAmountsOf, hardLimitsOf } from './quota.ts';
import { apiHostOf, appsDomainOf, appsExposureOf, type ApiExposure, type TenantSettings } from './settings.ts';

export type OwnedKind =
  'ResourceQuota' | 'LimitRange' | 'NetworkPolicy' | 'ReferenceGrant' | 'TLSRoute' | 'Certificate';

const GATEWAY_GROUP = 'gateway.networking.k8s.io';
const EXTERNAL_DNS = 'external-dns.alpha.kubernetes.io';

interface Wanted {
  /** By default the tenant's. */
  namespace?: string;
  annotations?: Labels;
  spec: OwnedObject['spec'];
}

interface Template {
  name(tenant: string): string;
  /** Undefined if the tenant needs no such object. */
  wanted(tenant: TenantObject, settings: TenantSettings): Wanted | undefined;
  fits(wanted: OwnedObject['spec'], found: OwnedObject['spec']): boolean;
}

const TEMPLATES: Record<OwnedKind, Template> = {
  ResourceQuota: {
    name: (tenant) => `${tenant}-quota`,
    wanted({ spec }) {
      const hard = hardLimitsOf(spec.resources);
      return Object.keys(hard).length > 0 ? { spec: { hard } } : undefined;
    },
    fits: (wanted, found) => isSameJson(hardAmountsOf(wanted.hard ?? {}), hardAmountsOf(found.hard ?? {})),
  },
  LimitRange: {
    name: (tenant) => `${tenant}-limits`,
    // A quota on CPU or memory refuses every pod that sets no limit.
    wanted({ spec }) {
      const hard = hardLimitsOf(spec.resources);
      if (!hard['limits.cpu'] && !hard['limits.memory']) return undefined;
      const defaults = { default: { cpu: '1', memory: '1Gi' }, defaultRequest: { cpu: '100m', memory: '128Mi' } };
      return { spec: { limits: [{ type: 'Container', ...defaults }] } };
    },
    fits: isSameJson,
  },
  NetworkPolicy: {
    name: (tenant) => `${tenant}-isolation`,
    wanted(_tenant, { isolate }) {
      const noTenants = { matchExpressions: [{ key: TENANT_LABEL, operator: 'DoesNotExist' }] };
      const ingress = [{ from: [{ podSelector: {} }, { namespaceSelector: noTenants }] }];
      return isolate ? { spec: { podSelector: {}, policyTypes: ['Ingress'], ingress } } : undefined;
    },
    fits: isSameJson,
  },
  ReferenceGrant: {
    name: () => 'kubespaces-tenant-api',
    wanted: (_tenant, { api }) =>
      api && {
        spec: {
          from: [{ group: GATEWAY_GROUP, kind: 'TLSRoute', namespace: api.gateway.namespace }],
          to: [{ group: '', kind: 'Service' }],
        },
      },
    fits: isSameJson,
  },
  TLSRoute: {
    name: (tenant) => `tenant-api-${tenant}`,
    wanted: (tenant, { api }) => api && routeOf(tenant, api),
    fits: isWithin,
  },
  Certificate: {
    name: certificateOf,
    wanted(tenant, settings) {
      const { name } = tenant.metadata;
      const apps = appsExposureOf(tenant, settings);
      return (
        apps && {
          namespace: apps.gateway.namespace,
          spec: {
            secretName: certificateOf(name),
            secretTemplate: { labels: labelsOf(name) },
            dnsNames: [appsDomainOf(name, apps)],
            issuerRef: { kind: 'ClusterIssuer', name: apps.issuer },
          },
        }
      );
    },
    fits: isWithin,
  },
};

export function wantedObject(kind: OwnedKind, tenant: TenantObject, settings: TenantSettings): OwnedObject | undefined {
  const { name } = tenant.metadata;
  const wanted = TEMPLATES[kind].wanted(tenant, settings);
  if (!wanted) return undefined;
  const { namespace = namespaceOf(name, tenant.spec), annotations, spec } = wanted;
  return { metadata: { namespace, name: TEMPLATES[kind].name(name), labels: labelsOf(name), annotations }, spec };
}

/** A user's copy of one of Allot's objects carries the same labels, so the name counts too. */
export function isMadeFor(tenant: string, kind: OwnedKind, { metadata }: OwnedObject): boolean {
  return metadata.name === TEMPLATES[kind].name(tenant) && metadata.labels?.[TENANT_LABEL] === tenant;
}

/** `found` as it should be, with the labels and annotations of others kept. Undefined if it is right already. */
export function repaired(kind: OwnedKind, wanted: OwnedObject, found: OwnedObject): OwnedObject | undefined {
  const labels = { ...found.metadata.labels, ...wanted.metadata.labels };
  const kept = Object.entries(found.metadata.annotations ?? {}).filter(([key]) => key !== `${EXTERNAL_DNS}/target`);
  const annotations = { ...Object.fromEntries(kept), ...wanted.metadata.annotations };
  const isRight =
    isSameJson(labels, found.metadata.labels) &&
    isSameJson(annotations, found.metadata.annotations ?? {}) &&
    TEMPLATES[kind].fits(wanted.spec, found.spec);
  return isRight ? undefined : { ...found, metadata: { ...found.metadata, labels, annotations }, spec: wanted.spec };
}

/** Allows for the defaults that a CRD fills in. A field that is wanted as undefined must be absent. */
export function isWithin(wanted: unknown, found: unknown): boolean {
  if (Array.isArray(wanted)) {
    const isAsLong = Array.isArray(found) && found.length === wanted.length;
    return isAsLong && wanted.every((item, index) => isWithin(item, found[index]));
  }
  if (!isMapping(wanted)) return wanted === found;
  return isMapping(found) && Object.entries(wanted).every(([key, value]) => isWithin(value, found[key]));
}

function routeOf({ metadata: { name }, spec }: TenantObject, api: ApiExposure): Wanted {
  const host = apiHostOf(name, api);
  return {
    namespace: api.gateway.namespace,
    annotations: {
      [`${EXTERNAL_DNS}/hostname`]: host,
      ...(api.dnsTarget && { [`${EXTERNAL_DNS}/target`]: api.dnsTarget }),
    },
    spec: {
      hostnames: [host],
      parentRefs: [{ ...api.gateway, sectionName: api.section }],
      rules: [{ backendRefs: [{ namespace: namespaceOf(name, spec), name, port: 443 }] }],
    },
  };
}
