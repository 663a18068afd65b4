import type { LabImport, LabImportResult } from '../../../../generated/models.ts';
import { bodyOf, HubError, type HubClient } from '../../../../platform/adapters/hub/client.ts';
import { connect } from '../../../../platform/adapters/kubernetes/connect.ts';
import { withHub } from '../../../../platform/cli/connection.ts';
import type { ReadFlags } from '../../../../platform/cli/options.ts';
import { show } from '../../../../platform/cli/output.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { reportOf, stopsImport } from '../../domain/cluster/reports.ts';
import { readLeases } from '../reads.ts';
import { readLab } from './read-lab.ts';
import { summaryOf } from './summary.ts';

export interface ImportFlags extends ReadFlags {
  namespace?: string;
  kubeconfig?: string;
  context?: string;
  dryRun?: boolean;
  reason?: string;
}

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
    if (stopsImport(result.outcomes))
      throw new SetupError('Nothing was imported. Mend what was refused, and run this again.');
  });
}

async function importedLeases(hub: HubClient, namespace: string): Promise<string[]> {
  try {
    const leases = await readLeases({ hub, namespace }, { state: 'active' });
    return leases.filter(({ origin }) => origin === 'cluster').map(({ metadata }) => metadata.name);
  } catch (error) {
    if (error instanceof HubError && error.status === 404) return [];
    throw error;
  }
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
