import type { Logger } from 'pino';
import type { KubeClient } from '../../../platform/adapters/kubernetes/client.ts';
import { CONFIG_MAPS } from '../../../platform/adapters/kubernetes/resources.ts';
import { CA_CONFIG_MAP, HUB_LABEL, isMirror } from '../domain/cluster/objects.ts';
import type { HubLab } from './hub-lab.ts';
import type { LabView } from './lab-view.ts';

/** So that somebody else's ConfigMap is mentioned once for each of its versions. */
const mentioned = new WeakSet<object>();

/** Keeps the ConfigMap from which `jmp admin` takes the certificate for config files. */
export async function publishAuthority(
  { client, view, hub, isTrusted }: { client: KubeClient; view: LabView; hub: HubLab; isTrusted: boolean },
  log: Logger,
): Promise<void> {
  const { ca = '' } = hub.lastSync ?? {};
  const name = { namespace: view.namespace, name: CA_CONFIG_MAP.name };
  const data = { [CA_CONFIG_MAP.key]: ca };
  const existing = view.authority.get(name);
  if ((existing?.data?.[CA_CONFIG_MAP.key] ?? '').trim() === ca.trim()) return;
  if (!existing) {
    view.authority.assume(await client.create(CONFIG_MAPS, { metadata: { ...name, labels: HUB_LABEL }, data }));
  } else if (!isMirror(existing)) {
    if (ca && !mentioned.has(existing))
      log.warn(`The ConfigMap ${name.name} has another certificate than the hub. Delete it to get the hub's.`);
    mentioned.add(existing);
  } else if (isTrusted) {
    const body = { metadata: { resourceVersion: existing.metadata.resourceVersion }, data };
    view.authority.assume(await client.patch(CONFIG_MAPS, name, { type: 'merge', body }));
  }
}
