import type { DatasourceAuthType, DatasourceType } from '../../../../generated/models.ts';

export const STORE_NAMES: Record<DatasourceType, string> = {
  prometheus: 'Prometheus',
  victoriametrics: 'VictoriaMetrics',
  thanos: 'Thanos',
  mimir: 'Mimir',
  amp: 'Amazon Managed Prometheus',
  gmp: 'Google Managed Prometheus',
  'azure-monitor': 'Azure Monitor',
};

export const AUTH_NAMES: Record<DatasourceAuthType, string> = {
  none: 'None',
  bearer: 'Bearer token',
  basic: 'User and password',
  sigv4: 'AWS SigV4',
  mtls: 'Client certificate',
  google: 'Google identity',
  azure: 'Azure identity',
};
