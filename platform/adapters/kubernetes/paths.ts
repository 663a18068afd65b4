import type { ObjectName } from '../../domain/kubernetes/objects.ts';
import type { Resource } from './resources.ts';

export type Query = Record<string, string | number | boolean | undefined>;

export function collectionPath({ apiVersion, plural }: Resource, namespace?: string): string {
  const root = apiVersion.includes('/') ? 'apis' : 'api';
  return `/${root}/${apiVersion}${namespace ? `/namespaces/${segment(namespace)}` : ''}/${plural}`;
}

export function objectPath(resource: Resource, { namespace, name }: ObjectName, subresource?: string): string {
  return `${collectionPath(resource, namespace)}/${segment(name)}${subresource ? `/${subresource}` : ''}`;
}

/** Adds the parameters that the path does not have yet. */
export function withQuery(path: string, query: Query): string {
  const start = path.includes('?') ? path.indexOf('?') : path.length;
  const parameters = new URLSearchParams(path.slice(start));
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined && !parameters.has(name)) parameters.set(name, String(value));
  }
  return path.slice(0, start) + (parameters.size > 0 ? `?${parameters.toString()}` : '');
}

/** These three would turn a request for one object into one for its whole collection or namespace. */
function segment(name: string): string {
  if (!name || name === '.' || name === '..') throw new TypeError(`"${name}" is not the name of an object`);
  return encodeURIComponent(name);
}
