/** A workload's id is `cluster/namespace/kind/name`. */
export function workloadPath(id: string): string {
  return `/workloads/${id.split('/').map(encodeURIComponent).join('/')}`;
}

export function clusterPath(name: string): string {
  return `/clusters/${encodeURIComponent(name)}`;
}

export function policyPath(id: string): string {
  return `/admin/policies/${encodeURIComponent(id)}`;
}

/** `withQuery('/opportunities', { team })` */
export function withQuery(path: string, query: Record<string, string>): string {
  return `${path}?${new URLSearchParams(query).toString()}`;
}
