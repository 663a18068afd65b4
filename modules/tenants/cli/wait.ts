import { setTimeout as sleep } from 'node:timers/promises';
import type { Tenant } from '../../../generated/models.ts';
import { bodyOf, HubError, type HubClient } from '../../../platform/adapters/hub/client.ts';
import { remark } from '../../../platform/cli/output.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { formatDuration } from '../../../platform/domain/time.ts';
import { pathOf } from './find.ts';
import type { WaitFlags } from './flags.ts';

const POLL_MS = 1000;

/** With --wait, the tenant once it is Ready or asleep as its spec says. */
export async function settled(hub: HubClient, tenant: Tenant, flags: WaitFlags): Promise<Tenant> {
  if (!flags.wait) return tenant;
  const last = await follow(hub, tenant, flags.timeout, ({ metadata, spec, status, sync }) => {
    if (sync.state !== 'Synced') return false;
    if (status.phase === 'Failed') throw new SetupError(`${metadata.name} has failed: ${status.message ?? ''}`);
    return status.phase === (spec.sleep ? 'Sleeping' : 'Ready');
  });
  if (!last) throw new SetupError(`${tenant.metadata.name} has been deleted.`);
  return last;
}

export async function untilGone(hub: HubClient, tenant: Tenant, { timeout }: WaitFlags): Promise<void> {
  await follow(hub, tenant, timeout, () => false);
}

/** Undefined once the tenant is gone. Each new status is a remark. */
async function follow(
  hub: HubClient,
  first: Tenant,
  timeout: number,
  isDone: (tenant: Tenant) => boolean,
): Promise<Tenant | undefined> {
  const { name } = first.metadata;
  const deadline = performance.now() + timeout * 1000;
  let said = '';
  for (;;) {
    const tenant = await reread(hub, first);
    if (!tenant) return undefined;
    let news: string;
    if (tenant instanceof HubError) {
      news = tenant.message;
    } else {
      const { status, sync } = tenant;
      if (sync.state === 'Refused' || sync.state === 'Held')
        throw new SetupError(`${name}: ${sync.message ?? sync.state}`);
      if (isDone(tenant)) return tenant;
      news = progressOf(status, sync);
    }
    if (news !== said) remark((said = news));
    if (performance.now() >= deadline) {
      throw new SetupError(
        `Gave up after ${formatDuration(timeout)}. The change stands: see "allot tenant get ${name}".`,
      );
    }
    await sleep(POLL_MS);
  }
}

function progressOf({ phase = 'Pending', message }: Tenant['status'], sync: Tenant['sync']): string {
  const isStale = sync.state === 'Pending' && (phase === 'Ready' || phase === 'Sleeping');
  return isStale ? (sync.message ?? 'Waiting for the agent.') : [phase, message].filter(Boolean).join(': ');
}

/** A hub that is restarting does not end the wait. */
async function reread(hub: HubClient, known: Tenant): Promise<Tenant | HubError | undefined> {
  try {
    const tenant = await bodyOf(hub.GET('/v1/clusters/{cluster}/tenants/{name}', { params: { path: pathOf(known) } }));
    return tenant.metadata.uid === known.metadata.uid ? tenant : undefined;
  } catch (error) {
    if (!(error instanceof HubError)) throw error;
    if (error.code === 'not_found') return undefined;
    if (error.status === 0 || error.status >= 500) return error;
    throw error;
  }
}
