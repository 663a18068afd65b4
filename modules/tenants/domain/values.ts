// The values of a tenant's Helm release.
import { unique } from '../../../platform/domain/collections.ts';
import { isMapping, valueAt } from '../../../platform/domain/json-data.ts';
import type { TenantObject } from './objects.ts';
import {
  apiHostOf,
  apiUrlOf,
  appsExposureOf,
  hasChartBefore,
  type AppsExposure,
  type TenantSettings,
  type Values,
} from './settings.ts';

export function valuesOf(tenant: TenantObject, settings: TenantSettings): Values {
  const { name } = tenant.metadata;
  const { api } = settings;
  const apps = appsExposureOf(tenant, settings);
  const layers: Values[] = [
    settings.values,
    versionValues(tenant, settings),
    api ? { exportKubeConfig: { server: apiUrlOf(name, api) } } : {},
    apps ? appsValues(apps) : {},
    tenant.spec.vcluster?.valuesOverrides ?? {},
  ];
  const values = layers.reduce(merged);
  if (!api) return values;

  // An override replaces a list, and without this entry the API's certificate would not fit its public address.
  const others = valueAt(values, 'controlPlane', 'proxy', 'extraSANs');
  const extraSANs = unique([...(Array.isArray(others) ? (others as unknown[]) : []), apiHostOf(name, api)]);
  return merged(values, { controlPlane: { proxy: { extraSANs } } });
}

/** Maps merge at every depth. Anything else is replaced, and a null is left for Helm, which removes its default. */
export function merged(under: Values, over: Values): Values {
  const entries = new Map(Object.entries(under));
  for (const [key, value] of Object.entries(over)) {
    const below = entries.get(key);
    entries.set(key, isMapping(below) && isMapping(value) ? merged(below, value) : value);
  }
  return Object.fromEntries(entries);
}

function versionValues(tenant: TenantObject, settings: TenantSettings): Values {
  const { kubernetesVersion = '' } = tenant.spec.vcluster ?? {};
  if (kubernetesVersion === '') return {};
  const version = kubernetesVersion.replace(/^v?/, 'v');
  const k8s = hasChartBefore(25, tenant, settings) ? { version } : { image: { tag: version } };
  return { controlPlane: { distro: { k8s } } };
}

function appsValues({ gateway: { namespace, name } }: AppsExposure): Values {
  return {
    sync: {
      toHost: { gatewayApi: { enabled: true, httpRoutes: { enabled: true } } },
      fromHost: { gateways: { enabled: true, mappings: { byName: { [`${namespace}/${name}`]: `default/${name}` } } } },
    },
  };
}
