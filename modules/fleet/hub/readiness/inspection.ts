// Looks into a metrics store, for a cluster's readiness and for the test of a datasource alike.
import { databaseTime } from '../../../../db/database.ts';
import { getDatasource, type DatasourceRow } from '../../../../db/fleet/datasources.ts';
import type { MetricsBinding, DatasourceTestRequest, DatasourceTestResult } from '../../../../generated/models.ts';
import { SourceError } from '../../../../platform/domain/problem.ts';
import { ping, surveyCluster, surveyLabelValues } from '../../adapters/survey.ts';
import { resolveBinding } from '../../domain/binding.ts';
import { toChecks, type Findings } from '../../domain/readiness/finding.ts';
import { isMismatch, judgeSurvey, REACHED, unreachable } from '../../domain/readiness/store-checks.ts';
import type { Survey } from '../../domain/readiness/survey.ts';
import type { FleetHub } from '../context.ts';

const MOST_LABEL_VALUES = 100;

export interface InspectionRequest {
  datasource: DatasourceRow;
  /** Without one, only whether the store answers. */
  binding?: MetricsBinding;
  window: number;
  now: number;
  /** Also when the binding matches. It reads the series of every cluster in the store. */
  listLabelValues?: boolean;
}

export interface Inspection {
  findings: Findings;
  latencyMs?: number;
  survey?: Survey;
  labelValues?: string[];
}

export async function inspectStore(
  hub: FleetHub,
  request: InspectionRequest,
  signal: AbortSignal,
): Promise<Inspection> {
  const { datasource, binding, window, now } = request;
  const storeType = datasource.settings.type;
  const moment = { until: Math.floor(now), signal };
  let latencyMs: number | undefined;
  try {
    const client = await hub.datasources.requireClient(datasource.id);
    const started = performance.now();
    await ping(client, moment);
    latencyMs = Math.round(performance.now() - started);
    if (!binding) return { findings: REACHED, latencyMs };

    const survey = await surveyCluster(client, binding, { ...moment, window });
    const wantsValues = binding.clusterLabel !== '' && (request.listLabelValues ?? isMismatch(survey, binding));
    const values = wantsValues ? await surveyLabelValues(client, binding.clusterLabel, moment) : [];
    const findings = judgeSurvey(survey, { binding, storeType, window, now }, values.slice(0, MOST_LABEL_VALUES));
    return { findings, latencyMs, survey, labelValues: values.filter(Boolean).slice(0, MOST_LABEL_VALUES) };
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    const findings = unreachable(error.message, storeType);
    return { findings: binding ? findings : { 'datasource.reachable': findings['datasource.reachable'] }, latencyMs };
  }
}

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
