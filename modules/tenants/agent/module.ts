import { InvalidArgumentError, type Command } from 'commander';
import type { AgentModule } from '../../../platform/agent/part.ts';
import { durationFrom, readFileOption, setting, UsageError } from '../../../platform/cli/arguments.ts';
import { isDnsLabel } from '../../../platform/domain/dns-label.ts';
import { isMapping } from '../../../platform/domain/json-data.ts';
import { messageOf } from '../../../platform/domain/text.ts';
import { HOUR } from '../../../platform/domain/time.ts';
import type { ApiExposure, AppsExposure, GatewayName, TenantsConfig, Values } from '../domain/settings.ts';

const CHART = 'https://charts.loft.sh';
const CHART_VERSION = '0.35.2';

export interface TenantFlags {
  tenantChart: string;
  tenantChartVersion: string;
  tenantValues?: string;
  tenantHelm: string;
  tenantStuckAfter: number;
  tenantOpenNetwork?: boolean;
  tenantAllowAdminFields?: boolean;
  tenantApiDomain?: string;
  tenantApiGateway?: GatewayName;
  tenantApiSection?: string;
  tenantApiDnsTarget?: string;
  tenantAppsDomain?: string;
  tenantAppsGateway?: GatewayName;
  tenantAppsIssuer?: string;
}

export const tenants = {
  name: 'tenants',
  needsHub: false,
  addFlags,
  configure,
  load: () => import('./part.ts'),
} satisfies AgentModule<TenantFlags, TenantsConfig>;

function addFlags(command: Command): void {
  const options = [
    setting(
      '--tenant-chart <ref>',
      "vCluster's chart: a repository's URL, an oci:// chart, a folder or an archive",
    ).default(CHART),
    setting('--tenant-chart-version <version>', 'for tenants that name none').argParser(version).default(CHART_VERSION),
    setting('--tenant-values <file>', 'chart values for every tenant, as YAML or JSON'),
    setting('--tenant-helm <program>', 'Helm 3.13 or later').default('helm'),
    setting('--tenant-stuck-after <duration>', 'until a pending Helm revision counts as abandoned')
      .argParser(durationFrom(0, HOUR))
      .default(20, '20s'),
    setting('--tenant-open-network', 'make no NetworkPolicy between tenants'),
    setting('--tenant-allow-admin-fields', 'accept valuesOverrides, a chart version and targetNamespace from the hub'),
    setting('--tenant-api-domain <domain>', "expose each tenant's API as <tenant>.api.<domain>").argParser(domain),
    setting('--tenant-api-gateway <namespace/name>', 'the Gateway that passes TLS through to them').argParser(gateway),
    setting('--tenant-api-section <name>', 'its listener (default: any)'),
    setting('--tenant-api-dns-target <address>', "what ExternalDNS points the names at (default: the Gateway's)"),
    setting('--tenant-apps-domain <domain>', "expose each tenant's apps as *.<tenant>.apps.<domain>").argParser(domain),
    setting('--tenant-apps-gateway <namespace/name>', 'the Gateway that gets a listener for each').argParser(gateway),
    setting('--tenant-apps-issuer <name>', "cert-manager's ClusterIssuer for their certificates"),
  ];
  command.optionsGroup('Tenants:');
  for (const option of options) command.addOption(option);
}

async function configure(flags: TenantFlags): Promise<TenantsConfig> {
  return {
    chart: chartOf(flags),
    chartVersion: flags.tenantChartVersion,
    values: flags.tenantValues ? await readValues(flags.tenantValues) : {},
    helm: flags.tenantHelm,
    stuckAfter: flags.tenantStuckAfter,
    isolate: !flags.tenantOpenNetwork,
    allowAdminFields: flags.tenantAllowAdminFields ?? false,
    api: apiOf(flags),
    apps: appsOf(flags),
  };
}

function chartOf({ tenantChart }: TenantFlags): string {
  if (!/^\w+:\/\/[^/]*@/.test(tenantChart)) return tenantChart;
  throw new UsageError(
    "--tenant-chart goes on Helm's command line, so it must not hold a password. Use an oci:// chart and helm registry login.",
  );
}

async function readValues(file: string): Promise<Values> {
  const text = readFileOption('--tenant-values', file);
  const { parse } = await import('yaml');
  let values: unknown;
  try {
    // As Helm reads it, in which `off` is false. A pretty error would quote a line that may hold a secret.
    values = parse(text, { version: '1.1', prettyErrors: false }) ?? {};
  } catch (error) {
    throw new UsageError(`--tenant-values is neither YAML nor JSON: ${messageOf(error)}`);
  }
  if (isMapping(values)) return values;
  throw new UsageError('--tenant-values must hold a map of chart values, such as "telemetry: { enabled: false }".');
}

function apiOf(flags: TenantFlags): ApiExposure | undefined {
  const {
    tenantApiDomain: domain,
    tenantApiGateway: gateway,
    tenantApiSection: section,
    tenantApiDnsTarget: dnsTarget,
  } = flags;
  if (domain && gateway) return { domain, gateway, section, dnsTarget };
  if (![domain, gateway, section, dnsTarget].some(Boolean)) return undefined;
  throw new UsageError("To expose tenants' APIs, give both --tenant-api-domain and --tenant-api-gateway.");
}

function appsOf(flags: TenantFlags): AppsExposure | undefined {
  const { tenantAppsDomain: domain, tenantAppsGateway: gateway, tenantAppsIssuer: issuer } = flags;
  if (domain && gateway && issuer) return { domain, gateway, issuer };
  if (![domain, gateway, issuer].some(Boolean)) return undefined;
  throw new UsageError(
    "To expose tenants' apps, give --tenant-apps-domain, --tenant-apps-gateway and --tenant-apps-issuer.",
  );
}

function version(text: string): string {
  if (/^v?\d+\.\d+\.\d+(?:[-+][-+.\w]+)?$/.test(text)) return text;
  throw new InvalidArgumentError(`Give one version, such as ${CHART_VERSION}.`);
}

function domain(text: string): string {
  const name = text.toLowerCase().replace(/\.$/, '');
  // A tenant's name and `*..apps.` must fit beside it into the 253 characters of a host name.
  if (name.length <= 200 && name.split('.').every(isDnsLabel)) return name;
  throw new InvalidArgumentError('Give a domain such as example.com.');
}

function gateway(text: string): GatewayName {
  const [namespace = '', name = '', ...rest] = text.split('/');
  if (rest.length === 0 && [namespace, ...name.split('.')].every(isDnsLabel)) return { namespace, name };
  throw new InvalidArgumentError("Give the Gateway's namespace and name, such as gateways/public.");
}
