// Resource names: `namespaces/lab`, and `namespaces/lab/leases/nightly`. Any namespace but the caller's is refused.
import { Problem } from '../../../platform/domain/problem.ts';
import type { ObjectPath } from '../../../modules/leases/hub/reading.ts';

type Collection = 'leases' | 'exporters' | 'clients';

export interface InNamespace {
  namespace: string;
}

export function fullName(namespace: string, collection: Collection, name: string): string {
  return `namespaces/${namespace}/${collection}/${name}`;
}

/** Returns the namespace. */
export function checkParent(parent: string, { namespace }: InNamespace): string {
  const given = /^namespaces\/([^/]+)$/.exec(parent)?.[1];
  if (given === undefined) throw malformed(parent, `namespaces/${namespace}`);
  requireOwn(given, namespace);
  return namespace;
}

export function pathOf(text: string, { namespace }: InNamespace, collection: Collection): ObjectPath {
  const [, given, kind, name] = /^namespaces\/([^/]+)\/(\w+)\/([^/]+)$/.exec(text) ?? [];
  if (given === undefined || name === undefined || kind !== collection) {
    throw malformed(text, fullName(namespace, collection, '<name>'));
  }
  requireOwn(given, namespace);
  return { namespace, name };
}

function requireOwn(given: string, namespace: string): void {
  if (given === namespace) return;
  throw new Problem(403, 'namespace_forbidden', `This token is for the namespace ${namespace}, and not for ${given}.`);
}

function malformed(text: string, form: string): Problem {
  return new Problem(400, 'invalid_name', `Write the name as ${form}, and not as "${text}".`);
}
