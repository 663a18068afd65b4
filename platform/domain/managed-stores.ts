// The clouds' managed Prometheus, known by its host.

export const CLOUD_AUTHS = ['sigv4', 'google', 'azure'] as const;
export type CloudAuth = (typeof CLOUD_AUTHS)[number];

const HOSTS: Record<CloudAuth, RegExp> = {
  sigv4: /^aps-workspaces(?:-fips)?\.([a-z0-9-]+)\.(?:amazonaws\.com(?:\.cn)?|api\.aws)$/,
  google: /^monitoring\.googleapis\.com$/,
  azure: /\.(prometheus\.monitor\.azure\.(?:com|us|cn))$/,
};

export function cloudAuthOf({ protocol, hostname }: URL): CloudAuth | undefined {
  return protocol === 'https:' ? CLOUD_AUTHS.find((auth) => HOSTS[auth].test(hostname)) : undefined;
}

export function awsRegionOf({ hostname }: URL): string | undefined {
  return HOSTS.sigv4.exec(hostname)?.[1];
}

/** Each of Azure's national clouds has an audience of its own. */
export function azureScopeOf({ hostname }: URL): string {
  return `https://${HOSTS.azure.exec(hostname)?.[1] ?? 'prometheus.monitor.azure.com'}/.default`;
}
