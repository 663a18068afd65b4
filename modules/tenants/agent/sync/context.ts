import type { Logger } from 'pino';
import type { HubClient } from '../../../../platform/adapters/hub/client.ts';
import type { KubeClient } from '../../../../platform/adapters/kubernetes/client.ts';
import type { Informer } from '../../../../platform/adapters/kubernetes/informer.ts';
import type { KubeObject } from '../../../../platform/domain/kubernetes/objects.ts';
import type { TenantObject } from '../../domain/objects.ts';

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
