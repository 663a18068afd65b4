import type { Step } from '../../../../../platform/domain/kubernetes/sizes.ts';
import { blocked, type Notice } from '../pass.ts';
import type { Situation } from '../situation.ts';

export function verticalAutoscalerRefusal({ verticalAutoscalers }: Situation, step: Step): Notice | undefined {
  const rival = verticalAutoscalers.find(({ spec }) => {
    const policies = spec?.resourcePolicy?.containerPolicies ?? [];
    const policyFor = (name: string): (typeof policies)[number] | undefined =>
      policies.find(({ containerName }) => containerName === name);
    const policy = policyFor(step.container) ?? policyFor('*');
    const isOff = spec?.updatePolicy?.updateMode === 'Off' || policy?.mode === 'Off';
    return !isOff && (policy?.controlledResources?.includes(step.resource) ?? true);
  });
  if (!rival) return undefined;
  const message = `The VerticalPodAutoscaler ${rival.metadata.name} sets the ${step.resource} of ${step.container}. Set its updateMode to Off to let Allot do that.`;
  return blocked('VerticalPodAutoscaler', message);
}
