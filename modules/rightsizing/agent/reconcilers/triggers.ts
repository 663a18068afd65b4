// Which workloads a change in the cluster or on the hub concerns.
import type { WorkloadRef } from '../../../../generated/models.ts';
import type { Informer } from '../../../../platform/adapters/kubernetes/informer.ts';
import { lenderOf } from '../../../../platform/domain/kubernetes/borrowed-templates.ts';
import type { KubeObject } from '../../../../platform/domain/kubernetes/objects.ts';
import { asWorkload } from '../../../../platform/domain/kubernetes/owners.ts';
import { controllerOf } from '../../../../platform/domain/kubernetes/pods.ts';
import { workloadKey } from '../../../../platform/domain/workload.ts';
import { workloadOfRecord } from '../../domain/applying/objects.ts';
import { changesResolution } from '../resolver.ts';
import { borrowersOf } from '../workload-objects.ts';
import type { Term } from './term.ts';

export function watchWorkloads({ view, link, delivery }: Term, enqueue: (key: string) => void): (() => void)[] {
  const enqueueAll = (): void => {
    for (const workload of [...view.allWorkloads(), ...view.records.list().map(workloadOfRecord)])
      enqueue(workloadKey(workload));
  };
  const on = <T extends KubeObject>(
    informer: Informer<T>,
    concerns: (object: T, namespace: string) => WorkloadRef | undefined,
  ): (() => void) =>
    informer.onChange((...versions) => {
      for (const object of versions) {
        const workload = object && concerns(object, object.metadata.namespace ?? '');
        if (workload) enqueue(workloadKey(workload));
      }
    });

  enqueueAll();
  // LimitRanges, quotas, budgets and nodes only ever block, and what is blocked is looked at again anyway.
  return [
    ...[...view.workloads].map(([kind, informer]) =>
      on(informer, ({ metadata: { name } }, namespace) => ({ namespace, kind, name })),
    ),
    // A template that is lent concerns both sides.
    ...[...view.workloads].flatMap(([kind, informer]) => [
      on(informer, lenderOf),
      informer.onChange((after, before) => {
        const { namespace = '', name = '' } = (after ?? before)?.metadata ?? {};
        for (const borrower of borrowersOf(view.workloads, { namespace, kind, name })) enqueue(workloadKey(borrower));
      }),
    ]),
    on(view.records, workloadOfRecord),
    on(view.pods, (pod) => view.workloadOf(pod)),
    ...Object.values(view.podOwners).map((informer) =>
      on(informer, (owner, namespace) => asWorkload(controllerOf(owner), namespace)),
    ),
    on(view.autoscalers, ({ spec }, namespace) => asWorkload(spec.scaleTargetRef, namespace)),
    on(view.verticalAutoscalers, ({ spec }, namespace) => asWorkload(spec?.targetRef, namespace)),
    view.policies.onChange((after, before) => {
      if (changesResolution(after, before)) enqueueAll();
    }),
    link.changes.listen((keys) => {
      if (keys) for (const key of keys) enqueue(key);
      else enqueueAll();
    }),
    delivery.confirmations.listen((keys) => {
      for (const key of keys) enqueue(key);
    }),
  ];
}
