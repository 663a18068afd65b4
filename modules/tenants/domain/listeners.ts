// Each tenant has one listener on the Gateway that all tenants' apps share.
import { certificateOf, TENANT_LABEL } from './names.ts';
import type { Gateway, Listener } from './objects.ts';
import { isWithin } from './owned.ts';
import { appsDomainOf, type AppsExposure } from './settings.ts';

/** The Gateway API's limit. */
const MOST_LISTENERS = 64;

export type ListenerChange =
  { kind: 'none' } | { kind: 'write'; listeners: Listener[] } | { kind: 'refuse'; message: string };

export function addListener(
  { metadata, spec: { listeners } }: Gateway,
  tenant: string,
  apps: AppsExposure,
): ListenerChange {
  const wanted = listenerOf(tenant, apps);
  const found = listeners.find(({ name }) => name === wanted.name);
  const gateway = `The Gateway ${metadata.namespace ?? ''}/${metadata.name}`;
  if (!found) {
    if (listeners.length < MOST_LISTENERS) return { kind: 'write', listeners: [...listeners, wanted] };
    const fix = 'Delete a tenant, or remove a listener that is not needed.';
    return { kind: 'refuse', message: `${gateway} has ${MOST_LISTENERS} listeners, which is the most. ${fix}` };
  }
  if (isWithin(wanted, found)) return { kind: 'none' };
  if (!isListenerOf(tenant, found))
    return { kind: 'refuse', message: `${gateway} has a listener ${found.name} that Allot did not add. Rename it.` };
  return { kind: 'write', listeners: listeners.map((listener) => (listener === found ? wanted : listener)) };
}

export function removeListener({ spec: { listeners } }: Gateway, tenant: string): ListenerChange {
  const others = listeners.filter((listener) => !isListenerOf(tenant, listener));
  // A Gateway cannot be without a listener, and that must not keep a tenant from going.
  return others.length === listeners.length || others.length === 0
    ? { kind: 'none' }
    : { kind: 'write', listeners: others };
}

/** One mark is enough, so that a listener is still known after the other was edited. */
function isListenerOf(tenant: string, { name, tls, allowedRoutes }: Listener): boolean {
  return (
    name === `t-${tenant}` &&
    (allowedRoutes?.namespaces?.selector?.matchLabels?.[TENANT_LABEL] === tenant ||
      tls?.certificateRefs?.[0]?.name === certificateOf(tenant))
  );
}

function listenerOf(tenant: string, apps: AppsExposure): Listener {
  return {
    name: `t-${tenant}`,
    hostname: appsDomainOf(tenant, apps),
    port: 443,
    protocol: 'HTTPS',
    tls: { mode: 'Terminate', certificateRefs: [{ kind: 'Secret', name: certificateOf(tenant) }] },
    allowedRoutes: { namespaces: { from: 'Selector', selector: { matchLabels: { [TENANT_LABEL]: tenant } } } },
  };
}
