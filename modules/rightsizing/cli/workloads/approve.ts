import { ResourceName } from '../../../../generated/models.ts';
import { bodyOf, HubError } from '../../../../platform/adapters/hub/client.ts';
import { withHub } from '../../../../platform/cli/connection.ts';
import { deadlineOf, type DeadlineFlags, type WriteFlags } from '../../../../platform/cli/options.ts';
import { indented, shortTime, show } from '../../../../platform/cli/output.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { limitChange, requestChange } from '../../domain/explaining/amounts.ts';
import { containerProgress } from '../../domain/explaining/status.ts';
import { findWorkload, type NamingFlags } from './find.ts';

export interface ApproveFlags extends WriteFlags, NamingFlags, DeadlineFlags {
  recommendation?: string;
  overrideReadiness?: boolean;
}

export function approve(name: string, flags: ApproveFlags): Promise<void> {
  return withHub(flags, async (hub) => {
    const workload = await findWorkload(hub, name, flags);
    const { id, cluster, modes, recommendation } = workload;
    if (!recommendation) throw new SetupError(`${id} has no recommendation to approve yet.`);
    const body = {
      recommendationID: flags.recommendation ?? recommendation.id,
      expiresAt: deadlineOf(flags),
      overrideReadiness: flags.overrideReadiness,
      reason: flags.reason,
    };
    const call = hub.POST('/v1/workloads/{id}/approve', { params: { path: { id } }, body });
    const approval = await bodyOf(call).catch((error: unknown) => {
      if (!(error instanceof HubError) || error.code !== 'cluster_not_automation_ready') throw error;
      throw new SetupError(
        `${cluster} is not ready for automatic changes. "allot doctor ${cluster}" says what is missing. ` +
          'An admin may go ahead with --override-readiness.',
      );
    });

    const changes = recommendation.containers.flatMap((container) =>
      ResourceName.filter((resource) => modes[resource] === 'audit').map((resource) => {
        const request = requestChange(container, resource);
        const { nextStep } = containerProgress(container, workload, resource);
        const capped = nextStep ? ` (this step: ${nextStep})` : '';
        return `${container.name} ${resource}: request ${request}, limit ${limitChange(container, resource)}${capped}`;
      }),
    );
    await show(flags, approval, () => [
      `Approved for ${id}:`,
      ...indented(changes),
      `The agent may apply this once, within its guardrails, until ${shortTime(approval.expiresAt)} or until a run advises other values.`,
    ]);
  });
}
