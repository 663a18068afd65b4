import type { WorkloadKind, WorkloadRef } from '../../../generated/models.ts';
import type { Informer } from '../../../platform/adapters/kubernetes/informer.ts';
import { lenderOf, withBorrowedTemplate } from '../../../platform/domain/kubernetes/borrowed-templates.ts';
import type { WorkloadObject } from '../../../platform/domain/kubernetes/objects.ts';
import { workloadKey } from '../../../platform/domain/workload.ts';

type Caches = ReadonlyMap<WorkloadKind, Informer<WorkloadObject>>;

export const BY_LENDER = { lender: (object: WorkloadObject) => [lenderOf(object) ?? []].flat().map(workloadKey) };

/** Those that take their template from this workload. */
export function borrowersOf(caches: Caches, lender: WorkloadRef): WorkloadRef[] {
  return [...caches].flatMap(([kind, cache]) =>
    cache.byIndex('lender', workloadKey(lender)).map(({ metadata: { name } }) => ({ ...lender, kind, name })),
  );
}

/** Undefined while its template cannot be had. */
export function cachedObject(caches: Caches, workload: WorkloadRef): WorkloadObject | undefined {
  const object = caches.get(workload.kind)?.get(workload);
  if (object?.spec.workloadRef) {
    const lender = lenderOf(object);
    const lent = lender && caches.get(lender.kind)?.get(lender);
    return lent && withBorrowedTemplate(object, { workload: lender, object: lent }, borrowersOf(caches, lender).length);
  }
  const [borrower] = borrowersOf(caches, workload);
  return object && borrower ? { ...object, templateKeeper: `the ${borrower.kind} ${borrower.name}` } : object;
}
