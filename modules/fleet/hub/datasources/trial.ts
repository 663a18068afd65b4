import { databaseTime } from '../../../../db/database.ts';
import { getDatasource } from '../../../../db/fleet/datasources.ts';
import { resolveBinding } from '../../domain/binding.ts';
import { toChecks } from '../../domain/readiness/finding.ts';
import { DEFAULT_SETTINGS } from '../../../rightsizing/domain/sizing/profiles.ts';
import type { DatasourceTestRequest, DatasourceTestResult } from '../../../../generated/models.ts';
import type { Hub } from '../../../../platform/hub/hub.ts';
import { inspectStore } from '../readiness/inspection.ts';
import { readRecommenderRules } from '../../../rightsizing/hub/settings/read.ts';

export async function testDatasource(
  hub: Hub,
  id: string,
  request: DatasourceTestRequest,
  signal: AbortSignal,
): Promise<DatasourceTestResult> {
  const datasource = await getDatasource(hub.db, id);
  // There is no cluster whose name could be the label's value. Without one, the test looks for series that lack the label.
  const binding = request.binding && resolveBinding('', request.binding);
  const { window } = (await readRecommenderRules(hub)).profiles[DEFAULT_SETTINGS.profile];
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
