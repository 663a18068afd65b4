import { bodyOf, HubError, type HubClient } from '../../adapters/hub/client.ts';
import { connect } from '../../adapters/kubernetes/connect.ts';
import { reportOf } from '../../domain/leases/cluster/reports.ts';
import { SetupError } from '../../domain/problem.ts';
import type { LabImport, LabImportResult } from '../../generated/models.ts';
import { withHub } from '../daily/connection.ts';
import { show } from '../daily/output.ts';
import type { ImportFlags } from './command.ts';
import { readLab } from './read-lab.ts';
import { isStopped, summaryOf } from './summary.ts';

export function importJumpstarter(flags: ImportFlags): Promise<void> {
  const { kubeconfig, context, dryRun = false, reason } = flags;
  return withHub(flags, async (hub) => {
    const connection = await connect({ kubeconfig, context });
    const { client } = connection;
    const namespace = flags.namespace ?? connection.namespace;
    const lab = await readLab(client, namespace, await importedLeases(hub, namespace)).finally(() => {
      client.close();
    });
    if (lab.items.length === 0)
      throw new SetupError(
        `The namespace ${namespace} has no exporters, clients, policies or leases. Name another with -n.`,
      );

    const result = await send(hub, namespace, { objects: reportOf(lab.items), dryRun, reason });
    await show(flags, result, () => summaryOf({ namespace, lab, result, now: Date.now() / 1000 }));
    if (isStopped(result)) throw new SetupError('Nothing was imported. Mend what was refused, and run this again.');
  });
}

async function importedLeases(hub: HubClient, namespace: string): Promise<string[]> {
  const names: string[] = [];
  let next: string | undefined;
  do {
    const params = { path: { namespace }, query: { state: 'active' as const, limit: 1000, continue: next } };
    const reply = await hub.GET('/v1/namespaces/{namespace}/leases', { params });
    if (reply.response.status === 404) return [];
    const page = await bodyOf(reply);
    for (const { origin, metadata } of page.items) if (origin === 'cluster') names.push(metadata.name);
    next = page.continue;
  } while (next);
  return names;
}

/** The hub names an object that breaks its schema by its place in the request, which means nothing to the user. */
async function send(hub: HubClient, namespace: string, body: LabImport): Promise<LabImportResult> {
  try {
    return await bodyOf(hub.POST('/v1/namespaces/{namespace}/import', { params: { path: { namespace } }, body }));
  } catch (error) {
    if (!(error instanceof HubError) || error.status !== 400 || !error.detail) throw error;
    const place = /objects\.(policies|clients|exporters|leases)\[(\d+)\]\.?/;
    const detail = error.detail.replace(
      place,
      (_, kind: 'policies' | 'clients' | 'exporters' | 'leases', index: string) =>
        `${kind}/${body.objects[kind]?.[Number(index)]?.metadata.name ?? index}: `,
    );
    throw new SetupError(`Nothing was imported. ${detail}`);
  }
}
