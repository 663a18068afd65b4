import type { LeaseNamespace, LeaseNamespaceSpec } from '../../../generated/models.ts';
import { bodyOf } from '../../../platform/adapters/hub/client.ts';
import { withHub } from '../../../platform/cli/connection.ts';
import type { HubFlags } from '../../../platform/cli/options.ts';
import { tableOr } from '../../../platform/cli/output.ts';
import { plainTable } from '../../../platform/cli/table.ts';
import { etagOf } from '../../../platform/domain/versions.ts';
import { pathSegment } from './connection.ts';
import type { OutputFlags } from './options.ts';
import { print } from './output.ts';

export interface SettingsFlags extends HubFlags, OutputFlags {
  team?: string;
  cluster?: string;
  maxWait?: string;
  idleTimeout?: string;
  reason?: string;
}

const PATH = '/v1/namespaces/{namespace}';
const SETTINGS = ['team', 'cluster', 'maxWait', 'idleTimeout'] as const;
const COLUMNS = ['Name', 'Team', 'Cluster', 'Max wait', 'Idle timeout'].map((title) => ({ title }));

export function list(flags: HubFlags & OutputFlags): Promise<void> {
  return withHub(flags, async (hub) => {
    const namespaces = await bodyOf(hub.GET('/v1/namespaces'));
    const whenEmpty = 'No namespaces. An admin\'s "allot exporter create NAME -n NAMESPACE" creates one.';
    await print(flags, namespaces, () => tableOr(whenEmpty, COLUMNS, namespaces.items.map(rowOf)));
  });
}

/** The API replaces all settings, so those that are not given are read first. */
export function set(namespace: string, flags: SettingsFlags): Promise<void> {
  return withHub(flags, async (hub) => {
    const path = { namespace: pathSegment(namespace) };
    const found = await hub.GET(PATH, { params: { path } });
    const before = found.response.status === 404 ? undefined : await bodyOf(found);
    const spec: LeaseNamespaceSpec = {};
    for (const name of SETTINGS) spec[name] = (flags[name] ?? before?.spec[name]) || undefined;
    const params = { path, header: { 'If-Match': etagOf(before?.version ?? 0) } };
    const after = await bodyOf(hub.PUT(PATH, { params, body: { spec, reason: flags.reason } }));
    await print(flags, after, () => [plainTable(COLUMNS, [rowOf(after)])]);
  });
}

export function remove(namespace: string, flags: HubFlags & OutputFlags): Promise<void> {
  return withHub(flags, async (hub) => {
    const params = { path: { namespace: pathSegment(namespace) } };
    const before = await bodyOf(hub.GET(PATH, { params }));
    await bodyOf(hub.DELETE(PATH, { params }));
    await print(flags, before, () => [`Deleted the namespace ${namespace}.`]);
  });
}

function rowOf({ name, spec }: LeaseNamespace): string[] {
  return [name, ...SETTINGS.map((setting) => spec[setting] ?? '-')];
}
