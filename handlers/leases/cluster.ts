import { importNamespace } from '../../modules/leases/hub/cluster/import.ts';
import {
  fetchCredential,
  listHistory,
  readBoundNamespaces,
  syncNamespace,
} from '../../modules/leases/hub/cluster/sync.ts';
import type { Handlers } from '../../modules/leases/hub/context.ts';
import { LABS_TOPIC } from '../../modules/leases/hub/labs.ts';
import { isNotModified } from '../../platform/domain/versions.ts';
import { CLUSTER_TOPIC, longPoll } from '../../platform/hub/long-poll.ts';

export const clusterLeases = {
  async listClusterLeaseNamespaces({ caller, path, query, headers, signal }, hub) {
    const read = (): ReturnType<typeof readBoundNamespaces> => readBoundNamespaces(hub.db, caller, path.cluster);
    const isKnown = ({ version }: { version: string }): boolean => isNotModified(headers['if-none-match'], version);
    let last = await read();
    const look = async (): Promise<true | undefined> => (isKnown((last = await read())) ? undefined : true);
    const wakeOn = {
      [LABS_TOPIC]: (namespace: string) => last.body.items.some(({ name }) => name === namespace),
      [CLUSTER_TOPIC]: (cluster: string) => cluster === path.cluster,
    };
    if (isKnown(last)) await longPoll(hub, { wakeOn, wait: query.wait, signal, look });
    return isKnown(last) ? { status: 304, version: last.version } : { status: 200, ...last };
  },

  async syncLeaseNamespace({ caller, path, body }, hub) {
    return { status: 200, body: await syncNamespace(hub, caller, path, body) };
  },

  async listClusterLeaseHistory({ path, page }, hub) {
    return { status: 200, body: await listHistory(hub, path, page) };
  },

  async fetchClusterCredential({ caller, path, body }, hub) {
    return { status: 200, body: await fetchCredential(hub, caller, path, body) };
  },

  async importLeaseNamespace({ caller, path, body }, hub) {
    return { status: 200, body: await importNamespace(hub, caller, path.namespace, body) };
  },
} satisfies Partial<Handlers>;
