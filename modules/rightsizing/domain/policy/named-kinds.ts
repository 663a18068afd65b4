import type { PolicyLayer, WorkloadKind } from '../../../../generated/models.ts';
import { descriptorOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import { asWorkload } from '../../../../platform/domain/kubernetes/owners.ts';

/**
 * Why pods of this kind are not changed whatever the mode. An operator's are only where the winning policy names its
 * kind, or an override sets a mode, so that no broad default reaches a database.
 */
export function whyOnlyAdvised(kind: WorkloadKind, applied: readonly PolicyLayer[]): string | undefined {
  if (descriptorOf(kind)) return undefined;
  if (!asWorkload({ kind, name: '' }, '')) return `The agent does not change the kind ${kind}, so Allot only advises.`;
  const isNamed = applied.some(({ source, spec: { selector, cpu, memory } = {} }) =>
    source === 'workload-override'
      ? [cpu?.mode, memory?.mode].includes('auto-patch')
      : source === 'policy' &&
        [...(selector?.kinds ?? []), ...(selector?.workloads ?? []).map((one) => one.kind)].includes(kind),
  );
  return isNamed ? undefined : `No policy names the kind ${kind} in its selector, so Allot only advises.`;
}
