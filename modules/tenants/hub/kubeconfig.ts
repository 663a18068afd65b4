import { databaseTime } from '../../../db/database.ts';
import { findSealedKubeconfig, storeKubeconfig } from '../../../db/tenants/sync.ts';
import type { TenantKey, TenantName } from '../../../db/tenants/tenants.ts';
import type { Caller } from '../../../platform/domain/caller.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { UnreadableSecret } from '../../../platform/hub/secrets.ts';
import { recordChange } from '../../identity/hub/audited.ts';
import { formatKubeconfig, readSelfContained, UnsafeKubeconfig } from '../adapters/kubeconfig/self-contained.ts';
import { NO_REASON } from './changing.ts';
import type { TenantsHub } from './context.ts';
import { tenantChange, toTenant } from './representation.ts';
import { getUsableTenant } from './tenants.ts';

export function sealKubeconfig({ secrets }: TenantsHub, key: TenantKey, text: string): string {
  return secrets.seal(text, kubeconfigContext(key));
}

export async function downloadKubeconfig(hub: TenantsHub, caller: Caller, name: TenantName): Promise<string> {
  const { db } = hub;
  const tenant = await getUsableTenant(db, caller, name);
  const { phase = 'Pending', message = '' } = toTenant(tenant, caller, await databaseTime(db)).status;
  if (phase !== 'Ready') throw notReady(`${tenant.name} is ${phase}, and not Ready. ${message}`.trim());
  const sealed = await findSealedKubeconfig(db, tenant);
  if (sealed === undefined) throw notReady(`The agent could not read the kubeconfig of ${tenant.name}. See its log.`);

  const text = await open(hub, tenant, sealed);
  const change = tenantChange('TenantKubeconfigDownloaded', tenant);
  await db.transaction((tx) => recordChange(hub.identity, tx, { ...change, actor: caller.actor, reason: NO_REASON }));
  return text;
}

async function open({ db, secrets }: TenantsHub, key: TenantKey, sealed: string): Promise<string> {
  try {
    return formatKubeconfig(readSelfContained(secrets.open(sealed, kubeconfigContext(key))));
  } catch (error) {
    if (error instanceof UnsafeKubeconfig) throw new Problem(409, 'unsafe_kubeconfig', error.message);
    if (!(error instanceof UnreadableSecret)) throw error;
    await storeKubeconfig(db, key, undefined);
    throw notReady("The hub's copy was encrypted with another key. The agent sends a new one within a minute.");
  }
}

export function kubeconfigContext({ cluster, name, uid }: TenantKey): string {
  return `tenants/${cluster}/${name}/${uid}/kubeconfig`;
}

function notReady(message: string): Problem {
  return new Problem(409, 'not_ready', message);
}
