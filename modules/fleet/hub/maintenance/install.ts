import { listPolicyReports } from '../../../../db/fleet/agents.ts';
import { getCluster } from '../../../../db/fleet/clusters.ts';
import type { InstallFormat, InstallSnippet } from '../../../../generated/models.ts';
import type { Scope } from '../../../../platform/domain/caller.ts';
import { DEFAULT_CHART, parseChart, type Chart } from '../../domain/maintenance/chart.ts';
import { notesOn, type Installation } from '../../domain/maintenance/installation.ts';
import type { FleetHub } from '../context.ts';

export function chartOf(hub: FleetHub): Chart {
  return parseChart(hub.options.chart ?? DEFAULT_CHART);
}

export async function installSnippet(
  hub: FleetHub,
  scope: Scope,
  name: string,
  { format, webhook, certManager }: { format: InstallFormat; webhook: boolean; certManager: boolean },
): Promise<InstallSnippet> {
  const { chartVersion, chartRepository, imageRegistry } = hub.options;
  const cluster = await getCluster(hub.db, scope, name);
  const [report] = await listPolicyReports(hub.db, scope, [name]);
  const installation: Installation = {
    cluster,
    chart: chartOf(hub),
    version: chartVersion ?? hub.version,
    gitRepository: chartRepository,
    imageRegistry,
    hubUrl: hub.site.url,
    hasPublicUrl: hub.site.isPublic,
    // Installing again must not let an agent write that was kept from it.
    readOnly: report?.readOnly ?? false,
    webhook,
    certManager,
  };
  const { ARGOCD_IGNORE_DIFFERENCES, installFile } = await import('../../adapters/install-files.ts');
  return {
    format,
    ...installFile(format, installation),
    argocdIgnoreDifferences: ARGOCD_IGNORE_DIFFERENCES,
    notes: notesOn(format, installation),
  };
}
