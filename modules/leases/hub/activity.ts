// Use of a device, for idle reclaim. It is stored only where a limit is set, and only as often as that limit needs.
import { idleTimeoutOf } from '../domain/deadlines.ts';
import { isHolding, put, type Lab, type LabLease } from '../domain/lab.ts';
import type { LeasesHub } from './context.ts';

/** The share of the limit after which use is stored again. */
const REFRESH_AFTER = 0.25;

/** The lease is not idle until the returned function is called. */
export function noteUse(hub: LeasesHub, namespace: string, { name, uid }: Pick<LabLease, 'name' | 'uid'>): () => void {
  const use = { namespace, name, uid, isOver: false };
  hub.uses.add(use);
  return () => {
    use.isOver = true;
  };
}

export async function storeActivity(hub: LeasesHub, namespace: string): Promise<void> {
  const { labs, uses } = hub;
  const own = [...uses].filter((use) => use.namespace === namespace);
  const noted = own.map((use) => ({ ...use }));
  const finished = own.filter(({ isOver }) => isOver);
  for (const use of finished) uses.delete(use);
  const view = await labs.read(namespace);
  const limit = idleTimeoutOf(view.lab, view);
  const outdated = (lab: Lab): LabLease[] =>
    noted.flatMap(({ name, uid, isOver }) => {
      const lease = lab.leases.get(name);
      if (lease?.uid !== uid || !isHolding(lease)) return [];
      return isOver || view.now - (lease.activeAt ?? lease.grantedAt) >= limit * REFRESH_AFTER ? [lease] : [];
    });
  if (limit === 0 || outdated(view.lab).length === 0) return;
  try {
    await labs.change({ namespace }, ({ draft, now }) => {
      for (const lease of outdated(draft)) put(draft.leases, { ...lease, activeAt: now });
    });
  } catch (error) {
    for (const use of finished) uses.add(use);
    throw error;
  }
}
