import type { WorkloadDetail, WorkloadHeader, WorkloadList } from '../../../../generated/models.ts';
import type { operations } from '../../../../generated/schema.ts';
import { bodyOf, type HubClient } from '../../../../platform/adapters/hub/client.ts';
import { UsageError } from '../../../../platform/cli/arguments.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';

export interface NamingFlags {
  cluster?: string;
  namespace?: string;
}

type Query = NonNullable<operations['listWorkloads']['parameters']['query']>;

const PAGE_SIZE = 500;
const MOST_SUGGESTIONS = 10;

/** Follows the pages to the end, or to `limit` workloads. */
export async function readWorkloads(hub: HubClient, filter: Query, limit = Infinity): Promise<WorkloadList> {
  const items: WorkloadList['items'] = [];
  for (let next: string | undefined; ;) {
    const query = { ...filter, limit: Math.min(PAGE_SIZE, limit - items.length), continue: next };
    const page = await bodyOf(hub.GET('/v1/workloads', { params: { query } }));
    items.push(...page.items);
    next = page.continue;
    if (!next || items.length >= limit) return { items, total: page.total };
  }
}

export async function findWorkload(hub: HubClient, text: string, flags: NamingFlags): Promise<WorkloadDetail> {
  const parts = text.split('/');
  if (parts.length > 4 || parts.includes('')) {
    throw new UsageError('Name a workload as CLUSTER/NAMESPACE/KIND/NAME, or with fewer parts, such as shop/cart.');
  }
  const { items: similar } = await readWorkloads(hub, {
    q: parts.at(-1),
    cluster: flags.cluster ? [flags.cluster] : undefined,
    namespace: flags.namespace ? [flags.namespace] : undefined,
    sort: 'name',
  });
  const matches = similar.filter((workload) => isNamedBy(parts, workload));
  const [match] = matches;
  if (!match) {
    const hint =
      similar.length > 0 ? `Similar ones:\n${listed(similar)}` : '"allot workloads" lists those you can see.';
    throw new SetupError(`No workload matches ${text}. ${hint}`);
  }
  if (matches.length > 1) throw new UsageError(`${text} could be any of these. Say which:\n${listed(matches)}`);
  return bodyOf(hub.GET('/v1/workloads/{id}', { params: { path: { id: match.id } } }));
}

/** The last part is the name, and the others are some of cluster, namespace and kind, in that order. */
export function isNamedBy(parts: readonly string[], { cluster, namespace, kind, name }: WorkloadHeader): boolean {
  const qualifiers = parts.slice(0, -1).map((part) => part.toLowerCase());
  for (const own of [cluster, namespace, kind]) if (qualifiers[0] === own.toLowerCase()) qualifiers.shift();
  return qualifiers.length === 0 && parts.at(-1) === name;
}

function listed(workloads: readonly WorkloadHeader[]): string {
  const more = workloads.length - MOST_SUGGESTIONS;
  const lines = [
    ...workloads.slice(0, MOST_SUGGESTIONS).map(({ id }) => id),
    ...(more > 0 ? [`and ${more} more`] : []),
  ];
  return lines.map((line) => `  ${line}`).join('\n');
}
