import { GATEWAYS, OWNED } from '../../../modules/tenants/adapters/custom-resources.ts';
import { eventually } from '../../support/programs.ts';
import { crdOfAnyFields, findSchema } from '../../support/schemas.ts';

export const [GRANTS] = OWNED.ReferenceGrant;
export const [, ROUTES] = OWNED.TLSRoute;
export const [CERTIFICATES] = OWNED.Certificate;
export const PLATFORMS_LISTENER = { name: 'http', port: 80, protocol: 'HTTP' };

const CRDS = {
  'gateway-api-gateways.yaml': GATEWAYS,
  'gateway-api-referencegrants.yaml': GRANTS,
  'gateway-api-tlsroutes.yaml': ROUTES,
  'cert-manager-certificate.yaml': CERTIFICATES,
};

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

/** The CRDs, and the Gateway for apps. No controller serves them. */
export async function installGateway({ cluster, client }, namespace) {
  for (const [name, resource] of Object.entries(CRDS)) {
    const file = findSchema(name);
    await (file
      ? cluster.kubectl(['apply', '--server-side', '-f', file])
      : cluster.apply(crdOfAnyFields(name, resource)));
  }
  for (const resource of Object.values(CRDS)) await eventually(() => client.list(resource));
  await cluster.newNamespace(namespace);
  const spec = { gatewayClassName: 'any', listeners: [PLATFORMS_LISTENER] };
  return client.create(GATEWAYS, { metadata: { namespace, name: 'apps' }, spec });
}
