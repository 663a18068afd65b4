import { hasStatus } from '../../../platform/adapters/kubernetes/client.ts';
import type { ReconcilerFactory } from '../../../platform/agent/reconcilers.ts';
import { setFinalizer } from '../../../platform/agent/writes.ts';
import { getOrCreate } from '../../../platform/domain/collections.ts';
import { TENANTS } from '../adapters/custom-resources.ts';
import { actionOf, untilExpiry } from '../domain/lifecycle.ts';
import { TENANT_FINALIZER } from '../domain/names.ts';
import type { TenantObject } from '../domain/objects.ts';
import { deleting, failed, type TenantState } from '../domain/status.ts';
import { HelmCache } from './helm-cache.ts';
import { Halt, orHalt, Pass, type TenantTerm } from './pass.ts';
import { provision } from './provision.ts';
import { tearDown } from './teardown.ts';

/** Seconds until the next look at a tenant that is on its way. Pods and events are not watched. */
const RECHECK_AFTER = 5;
const AT_REST: TenantState['phase'][] = ['Ready', 'Sleeping'];

/** Its keys are the names of tenants. */
export const reconcileTenant: ReconcilerFactory<TenantTerm> = (term, enqueue) => {
  const { view, interval, clock } = term;
  const memories = new Map<string, HelmCache>();
  return {
    // Each may run a Helm beside the agent, in the same memory limit.
    workers: 4,
    watch() {
      for (const { metadata } of view.tenants.list()) enqueue(metadata.name);
      return view.onChange(enqueue);
    },

    async reconcile(name, log) {
      const tenant = view.tenants.get({ name });
      if (!tenant) {
        memories.delete(name);
        return { kind: 'done' };
      }
      const pass = new Pass(
        term,
        tenant,
        getOrCreate(memories, name, () => new HelmCache()),
        log,
      );
      const began = clock();
      const state = await advance(pass, began).catch((error: unknown) => {
        if (error instanceof Halt) return error.state;
        throw error;
      });
      if (!state) return { kind: 'done' };

      await pass.report(state);
      const expiresIn = untilExpiry(tenant, { began, ended: clock() });
      const recheck = AT_REST.includes(state.phase) ? Infinity : RECHECK_AFTER;
      return { kind: 'after', seconds: Math.min(interval, recheck, expiresIn) };
    },
  };
};

/** Returns where the tenant stands, or undefined if there is no more to say of it. */
async function advance(pass: Pass, now: number): Promise<TenantState | undefined> {
  const { client, view } = pass.term;
  const { metadata, spec } = pass.tenant;
  const holdTenant = (present: boolean): Promise<TenantObject> =>
    setFinalizer(client, view.tenants, pass.tenant, { name: TENANT_FINALIZER, present });

  const action = actionOf(pass.tenant, now);
  switch (action.kind) {
    case 'leave':
      return undefined;
    case 'hold':
      return action.state;
    case 'provision':
      pass.tenant = await holdTenant(true);
      return provision(pass);
    case 'expire':
      // The version makes sure that an extension which the cache has not seen yet wins.
      await orHalt(client.delete(TENANTS, metadata, metadata), (message) =>
        failed('ExpiryFailed', `The tenant has expired, and cannot be deleted: ${message}`),
      );
      pass.log.info({ expiresAt: spec.expiresAt }, 'deleted a tenant that had expired');
      return undefined;
    case 'tear-down':
      await orHalt(tearDown(pass), (message) => deleting(`The teardown is held up: ${message}`, 'TeardownFailed'));
      await holdTenant(false).catch((error: unknown) => {
        if (!hasStatus(error, 404)) throw error;
      });
      return undefined;
  }
}
