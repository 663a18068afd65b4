// What the agent's flags say about every tenant.
import coerce from 'semver/functions/coerce.js';
import type { TenantObject } from './objects.ts';

export type Values = Record<string, unknown>;

export interface GatewayName {
  namespace: string;
  name: string;
}

export interface ApiExposure {
  domain: string;
  gateway: GatewayName;
  section?: string;
  dnsTarget?: string;
}

export interface AppsExposure {
  domain: string;
  gateway: GatewayName;
  issuer: string;
}

export interface TenantSettings {
  /** For tenants that name none. */
  chartVersion: string;
  /** Lie under Allot's own and the tenant's. */
  values: Values;
  isolate: boolean;
  api?: ApiExposure;
  apps?: AppsExposure;
}

export function chartVersionOf({ spec }: TenantObject, settings: TenantSettings): string {
  const { version = '' } = spec.vcluster ?? {};
  return version === '' ? settings.chartVersion : version;
}

/** Whether the tenant's chart is older than 0.`minor`. */
export function hasChartBefore(minor: number, tenant: TenantObject, settings: TenantSettings): boolean {
  const chart = coerce(chartVersionOf(tenant, settings));
  return chart?.major === 0 && chart.minor < minor;
}

/** Charts before 0.35 cannot attach a tenant's routes to a Gateway, and refuse the values for it. */
export function appsExposureOf(tenant: TenantObject, settings: TenantSettings): AppsExposure | undefined {
  return hasChartBefore(35, tenant, settings) ? undefined : settings.apps;
}

export function apiHostOf(tenant: string, { domain }: ApiExposure): string {
  return `${tenant}.api.${domain}`;
}

export function apiUrlOf(tenant: string, api: ApiExposure): string {
  return `https://${apiHostOf(tenant, api)}:443`;
}

export function appsDomainOf(tenant: string, { domain }: AppsExposure): string {
  return `*.${tenant}.apps.${domain}`;
}

/** What the agent's `--tenant-*` flags say. */
export interface TenantsConfig extends TenantSettings {
  chart: string;
  /** The program. */
  helm: string;
  /** Seconds until an unfinished Helm revision counts as abandoned. */
  stuckAfter: number;
  /** Whether the hub may send the fields that are for admins. */
  allowAdminFields: boolean;
}
