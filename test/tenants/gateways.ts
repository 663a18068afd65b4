import { join } from 'node:path';
import { GATEWAYS, OWNED } from '../../modules/tenants/adapters/custom-resources.ts';
import { eventually, needsCrds, ROOT } from '../support/programs.ts';

const CRDS = join(ROOT, '.tools/exposure-crds');

export const [GRANTS] = OWNED.ReferenceGrant;
export const [, ROUTES] = OWNED.TLSRoute;
export const [CERTIFICATES] = OWNED.Certificate;
export const PLATFORMS_LISTENER = { name: 'http', port: 80, protocol: 'HTTP' };

/** Inside a `describe`, as `needs` is. */
export function needsExposureCrds() {
  needsCrds(CRDS, 'the Gateway API and cert-manager');
}

/** The agent's flags for exposure through the Gateways `api` and `apps` of that namespace. */
export function exposureFlags(namespace) {
  return {
    'tenant-api-domain': 'example.com',
    'tenant-api-gateway': `${namespace}/api`,
    'tenant-apps-domain': 'example.com',
    'tenant-apps-gateway': `${namespace}/apps`,
    'tenant-apps-issuer': 'public',
  };
}

/** The real CRDs, and the Gateway for apps. No controller serves them. */
export async function installGateway({ cluster, client }, namespace) {
  await cluster.kubectl(['apply', '--server-side', '-f', CRDS]);
  for (const resource of [GATEWAYS, GRANTS, ROUTES, CERTIFICATES]) await eventually(() => client.list(resource));
  await cluster.newNamespace(namespace);
  const spec = { gatewayClassName: 'any', listeners: [PLATFORMS_LISTENER] };
  return client.create(GATEWAYS, { metadata: { namespace, name: 'apps' }, spec });
}
