import type { ReconcilerFactory } from '../../../../platform/agent/reconcilers.ts';
import { saveStatus } from '../../../../platform/agent/writes.ts';
import { withConditions } from '../../../../platform/domain/kubernetes/conditions.ts';
import { specProblems } from '../../domain/policy/validate.ts';
import { changesMatches, changesResolution } from '../resolver.ts';
import type { Term } from './term.ts';

/** Says whether a policy is sound and how many workloads it governs. Its keys are the names of policies. */
export const reconcileRightsizingPolicy: ReconcilerFactory<Term> = ({ client, view, resolver, clock }, enqueue) => {
  // One policy's gain is another's loss.
  const enqueueAll = (): void => {
    for (const { metadata } of view.policies.list()) enqueue(metadata.name);
  };
  return {
    workers: 1,
    watch() {
      enqueueAll();
      return [
        view.policies.onChange((after, before) => {
          if (changesResolution(after, before)) enqueueAll();
        }),
        ...[...view.workloads.values(), view.records].map((informer) =>
          informer.onChange((after, before) => {
            if (changesMatches(after, before)) enqueueAll();
          }),
        ),
      ];
    },

    async reconcile(name) {
      const policy = view.policies.get({ name });
      if (!policy || policy.metadata.deletionTimestamp) return { kind: 'done' };
      const { generation: observedGeneration } = policy.metadata;
      const message = specProblems(policy.spec ?? {}).join(' ');
      const ready = message
        ? ({ status: 'False', reason: 'Invalid', message } as const)
        : ({ status: 'True', reason: 'Valid', message: 'The agent follows this policy.' } as const);
      await saveStatus(client, view.policies, policy, {
        observedGeneration,
        matchedWorkloads: resolver.matchesOf(name),
        conditions: withConditions(
          policy.status?.conditions,
          [{ type: 'Ready', observedGeneration, ...ready }],
          clock(),
        ),
      });
      return message ? { kind: 'stalled', message } : { kind: 'done' };
    },
  };
};
