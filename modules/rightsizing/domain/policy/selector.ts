import type { PolicySelector, WorkloadRef } from '../../../../generated/models.ts';
import { parseGlob, type Glob } from '../../../../platform/domain/glob.ts';
import type { NoFields } from '../../../../platform/domain/json-data.ts';
import type { Labels } from '../../../../platform/domain/kubernetes/objects.ts';
import { oncePerObject } from './memo.ts';

/** The last two mean that every criterion that could be tested holds. */
export type Verdict = 'selected' | 'not-selected' | 'labels-unknown' | 'broken-glob';

export function verdictOf(selector: PolicySelector | undefined, subject: WorkloadRef & { labels?: Labels }): Verdict {
  if (!selector) return 'selected';
  if (!namesWorkload(compiled(selector), subject)) return 'not-selected';

  const { included, excluded, labels, hasBrokenGlob } = compiled(selector);
  if (included.length > 0 && !included.some((glob) => glob?.(subject.namespace) ?? true)) return 'not-selected';
  if (excluded.some((glob) => glob?.(subject.namespace))) return 'not-selected';
  if (labels.length > 0 && !subject.labels) return 'labels-unknown';
  if (labels.some(([key, value]) => subject.labels?.[key] !== value)) return 'not-selected';
  return hasBrokenGlob ? 'broken-glob' : 'selected';
}

/** Whether the selector can match anything at all in a namespace. */
export function reachesNamespace(selector: PolicySelector | undefined, namespace: string): boolean {
  if (!selector) return true;
  const { workloads } = selector;
  if (workloads?.length && !workloads.some((workload) => workload.namespace === namespace)) return false;
  const { included, excluded, hasBrokenGlob } = compiled(selector);
  const matches = (glob: Glob | undefined): boolean => glob?.(namespace) ?? false;
  return !hasBrokenGlob && (included.length === 0 || included.some(matches)) && !excluded.some(matches);
}

function namesWorkload({ kinds, workloads }: PolicySelector, subject: WorkloadRef): boolean {
  if (kinds?.length && !kinds.includes(subject.kind)) return false;
  if (!workloads?.length) return true;
  return workloads.some(({ namespace, kind, name, ...unread }) => {
    unread satisfies NoFields;
    return name === subject.name && namespace === subject.namespace && kind === subject.kind;
  });
}

const compiled = oncePerObject((selector: PolicySelector) => {
  const { namespaces = [], excludeNamespaces = [], matchLabels = {}, kinds, workloads, ...unread } = selector;
  unread satisfies NoFields;
  const [included, excluded] = [namespaces.map(parseGlob), excludeNamespaces.map(parseGlob)];
  const hasBrokenGlob = [...included, ...excluded].includes(undefined);
  return { kinds, workloads, included, excluded, hasBrokenGlob, labels: Object.entries(matchLabels) };
});
