import type { Logger } from 'pino';
import type { HubClient } from '../../../adapters/hub/client.ts';
import type { KubeClient } from '../../../adapters/kubernetes/client.ts';
import type { Informer } from '../../../adapters/kubernetes/informer.ts';
import type { KubeObject } from '../../../domain/kubernetes/objects.ts';
import type { TenantObject } from '../../../domain/tenants/objects.ts';

export interface SyncContext {
  client: KubeClient;
  /** Already synced. */
  tenants: Informer<TenantObject>;
  /** Their metadata, which tells when a kubeconfig has changed. */
  secrets: Informer<KubeObject>;
  hub: HubClient;
  cluster: string;
  allowAdminFields: boolean;
  log: Logger;
}
