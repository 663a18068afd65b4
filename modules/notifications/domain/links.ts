import type { Digest, EventNotice, Message } from './message.ts';

/** Adds the addresses of the console's pages under `base`. */
export function withLinks(message: Message, base: string): Message {
  switch (message.kind) {
    case 'event':
      return { ...message, event: { ...message.event, link: base + pageOf(message.event) } };
    case 'digest':
      return { ...message, digest: linkDigest(message.digest, base) };
    case 'test':
      return message;
  }
}

function pageOf({ cluster, namespace, workload, lease, tenant }: EventNotice): string {
  if (lease !== undefined) return `/leases?namespace=${encodeURIComponent(namespace ?? '')}`;
  if (tenant !== undefined) return '/tenants';
  if (cluster === undefined) return '/admin';
  if (namespace === undefined || !workload) return pathOf('clusters', cluster);
  return pathOf('workloads', cluster, namespace, workload.kind, workload.name);
}

function linkDigest(digest: Digest, base: string): Digest {
  return {
    ...digest,
    topOpportunities: digest.topOpportunities.map((one) => ({
      ...one,
      link: base + pathOf('workloads', one.cluster, one.namespace, one.kind, one.name),
    })),
    attention: digest.attention.map((one) => ({ ...one, link: base + pathOf('clusters', one.cluster) })),
    teams: digest.teams.map((one) => ({ ...one, link: `${base}/opportunities?team=${encodeURIComponent(one.team)}` })),
    link: `${base}/`,
  };
}

function pathOf(...segments: string[]): string {
  return segments.map((segment) => `/${encodeURIComponent(segment)}`).join('');
}
