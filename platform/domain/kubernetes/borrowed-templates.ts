// With `workloadRef`, a Rollout takes its pod template from a Deployment.
import type { WorkloadRef } from '../../../generated/models.ts';
import { descriptorOf } from './kinds.ts';
import type { WorkloadObject } from './objects.ts';
import { asWorkload } from './owners.ts';
import { desiredPods, templateOf } from './workloads.ts';

/** Undefined also for a reference to a kind whose objects are not read. */
export function lenderOf({ metadata, spec }: WorkloadObject): WorkloadRef | undefined {
  const workload = asWorkload(spec.workloadRef, metadata.namespace ?? '');
  return descriptorOf(workload?.kind) && workload;
}

/** The object as if the template were its own. One that makes other pods too is not written on its behalf. */
export function withBorrowedTemplate(
  object: WorkloadObject,
  lender: NonNullable<WorkloadObject['lender']>,
  borrowers: number,
): WorkloadObject {
  const { metadata } = lender.object;
  const { kind, name } = lender.workload;
  const isShared = borrowers > 1 || desiredPods(kind, lender.object) > 0;
  return {
    ...object,
    metadata: {
      ...object.metadata,
      annotations: { ...metadata.annotations, ...object.metadata.annotations },
      managedFields: metadata.managedFields,
    },
    spec: { ...object.spec, template: templateOf(lender.object) },
    lender,
    templateKeeper: isShared ? `the ${kind} ${name}, whose template makes other pods too` : undefined,
  };
}
