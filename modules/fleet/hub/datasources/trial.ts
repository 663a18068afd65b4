import { databaseTime } from '../../../../db/database.ts';
import { getDatasource } from '../../../../db/fleet/datasources.ts';
import { resolveBinding } from '../../domain/binding.ts';
import { toChecks } from '../../domain/readiness/finding.ts';
import type { DatasourceTestRequest, DatasourceTestResult } from '../../../../generated/models.ts';
import type { FleetHub } from '../context.ts';
import { inspectStore } from '../readiness/inspection.ts';

export async function testDatasource(
  hub: FleetHub,
  id: string,
  request: DatasourceTestRequest,
  signal: AbortSignal,
): Promise<DatasourceTestResult> {
  const datasource = await getDatasource(hub.db, id);
  // There is no cluster whose name could be the label's value. Without one, the test looks for series that lack the label.
  const binding = request.binding && resolveBinding('', request.binding);
  const window = await hub.extensions.one('historyNeeded')();
  const now = await databaseTime(hub.db);
  const inspection = await inspectStore(hub, { datasource, binding, window, now, listLabelValues: true }, signal);
  const { latencyMs, survey, labelValues } = inspection;
  const checks = toChecks(inspection.findings, now);
  return {
    ok: checks.every(({ severity, status }) => severity !== 'blocking' || status === 'pass'),
    latencyMs,
    found: survey && { containerSeries: survey.memory.series, pods: survey.pods.length, nodes: survey.nodeLabels.size },
    labelValues,
    checks,
  };
}
