import type { Logger } from 'pino';
import type { TenantConfig, TenantIdentity, TenantOutcome } from '../../../../generated/models.ts';
import type { HubClient } from '../../../../platform/adapters/hub/client.ts';
import { KubeError, type KubeClient } from '../../../../platform/adapters/kubernetes/client.ts';
import type { Informer } from '../../../../platform/adapters/kubernetes/informer.ts';
import type { KubeObject } from '../../../../platform/domain/kubernetes/objects.ts';
import { differences, stepForTombstone, stepForWanted, type SyncStep, type Verdict } from '../../domain/hub-sync.ts';
import type { TenantObject } from '../../domain/objects.ts';
import { shortened } from '../../domain/observation.ts';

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

const REFUSALS = [400, 403, 413, 422];

export interface Applied {
  outcomes: TenantOutcome[];
  /** A write failed in a way that may pass. */
  isUnfinished: boolean;
}

/** Takes one step for each tenant. One that fails holds up no other. */
export async function applyConfig(context: SyncContext, config: TenantConfig): Promise<Applied> {
  const { tenants, allowAdminFields } = context;
  const applied: Applied = { outcomes: [], isUnfinished: false };
  const take = async ({ uid, version }: TenantIdentity, step: SyncStep): Promise<void> => {
    const { state, message } = await perform(context, step).catch((error: unknown): Verdict => {
      if (!(error instanceof KubeError)) throw error;
      if (REFUSALS.includes(error.status))
        return { state: 'Refused', message: `The API server refused: ${error.message}` };
      applied.isUnfinished = true;
      return { state: 'Pending', message: error.status === 409 ? undefined : error.message };
    });
    applied.outcomes.push({ uid, version, state, message: shortened(message) });
  };
  for (const tombstone of config.tombstones) {
    await take(tombstone, stepForTombstone(tombstone, tenants.get({ name: tombstone.name }), config));
  }
  for (const wanted of config.items) {
    await take(wanted, stepForWanted(wanted, tenants.get({ name: wanted.name }), config, allowAdminFields));
  }
  return applied;
}

/** Each write names the version that the decision saw, so a stale cache gives a conflict. */
async function perform({ client, tenants, log }: SyncContext, step: SyncStep): Promise<Verdict> {
  if (step.kind === 'leave') return step;
  const { resource } = tenants;
  const { object } = step;
  const { name, uid, resourceVersion } = object.metadata;
  if (step.kind === 'delete') {
    await client.delete(resource, { name }, { uid, resourceVersion });
    log.info({ tenant: name }, 'deleting a tenant, as the hub asks');
    return { state: 'Pending' };
  }
  const saved = await (uid ? client.replace(resource, object) : client.create(resource, object));
  tenants.assume(saved);
  const lost = differences(object.spec, saved.spec);
  if (lost.length === 0) return { state: 'Pending' };
  return {
    state: 'Refused',
    message: `The API server did not keep ${lost.join(', ')}. Apply this version's crds/tenants.yaml.`,
  };
}
