import { bodyOf } from '../../../../platform/adapters/hub/client.ts';
import { RESOURCE_TITLES } from '../../domain/explaining/amounts.ts';
import { layerName, MODES } from '../../domain/explaining/policy.ts';
import { describeExclusion, describeUnknownCriteria } from '../../domain/explaining/standing.ts';
import { ResourceName, type EffectivePolicy, type WorkloadDetail } from '../../../../generated/models.ts';
import { withHub } from '../../../../platform/cli/connection.ts';
import type { ReadFlags } from '../../../../platform/cli/options.ts';
import { indented, shortTime, show } from '../../../../platform/cli/output.ts';
import { describeCalculation } from './calculation.ts';
import { findWorkload, type NamingFlags } from './find.ts';

export function explain(name: string, flags: ReadFlags & NamingFlags): Promise<void> {
  return withHub(flags, async (hub) => {
    const workload = await findWorkload(hub, name, flags);
    const { id, team, recommendation, status, nextStep } = workload;
    const exclusion = describeExclusion(workload);
    const effectivePolicy = await bodyOf(hub.GET('/v1/workloads/{id}/effective-policy', { params: { path: { id } } }));
    await show(flags, { workload, effectivePolicy }, () => [
      `${id}${team ? ` (team: ${team})` : ''}`,
      ...(exclusion ? [`${workload.exclusion === 'excluded' ? 'Excluded' : 'Warning'}: ${exclusion}`] : []),
      ...(recommendation
        ? describeCalculation(recommendation, { live: status?.live, nextStep })
        : ['No recommendation yet: no run has found its usage.']),
      '',
      'Modes',
      ...indented(describeModes(effectivePolicy)),
      '',
      ...describeStanding(workload),
    ]);
  });
}

function describeModes(policy: EffectivePolicy): string[] {
  const { modes, agentModes, fields, layers, warnings = [] } = policy;
  const unknown = describeUnknownCriteria(policy);
  return [
    ...ResourceName.map((resource) => {
      const mode = modes[resource];
      const field = fields.find(({ path }) => path === `${resource}.mode`) ?? { source: 'built-in' };
      const reported = agentModes?.[resource] ?? mode;
      const lag = reported === mode ? '' : ` The agent last reported ${reported}.`;
      return `${RESOURCE_TITLES[resource]}: ${mode} (${MODES[mode]}), set by ${layerName(field)}.${lag}`;
    }),
    ...layers
      .filter(({ applied }) => !applied)
      .map((layer) => `Passed over: ${layerName(layer)} (${layer.note ?? ''}).`),
    ...(unknown ? [unknown] : []),
    ...warnings.map((warning) => `Warning: ${warning}`),
  ];
}

function describeStanding({ status, approval }: WorkloadDetail): string[] {
  const why = [status?.reason, status?.message].filter(Boolean).join(': ');
  const lines = [status ? `Phase: ${status.phase}${why && ` (${why})`}` : 'No agent has reported this workload.'];
  if (approval) {
    const state = approval.state === 'pending' ? `pending until ${shortTime(approval.expiresAt)}` : approval.state;
    lines.push(`Approval by ${approval.approvedBy.name}: ${state} (${approval.reason})`);
    if (approval.lapsedAt) lines.push(`It lapsed at ${shortTime(approval.lapsedAt)}. ${approval.lapseReason ?? ''}`);
  }
  return lines;
}
