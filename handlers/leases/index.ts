import type { Handlers } from '../../modules/leases/hub/context.ts';
import * as accessPolicies from './access-policies.ts';
import * as clients from './clients.ts';
import { clusterLeases } from './cluster.ts';
import * as exporters from './exporters.ts';
import * as deviceLeases from './leases.ts';
import * as namespaces from './namespaces.ts';

export const handlers = {
  ...namespaces,
  ...deviceLeases,
  ...exporters,
  ...clients,
  ...accessPolicies,
  ...clusterLeases,
} satisfies Partial<Handlers>;
