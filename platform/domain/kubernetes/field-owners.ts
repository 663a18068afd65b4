import type { FieldSet, KubeObject, ManagedFields } from './objects.ts';

export interface ResourceField {
  manager: string;
  container: string;
  resource: string;
}

/** Who owns which requests and limits in the pod template of a workload. */
export function resourceFields({ metadata }: KubeObject): ResourceField[] {
  return (metadata.managedFields ?? []).flatMap(({ manager = '', fieldsV1 }) =>
    containerFields(fieldsV1).flatMap(([key, fields]) => {
      const { name: container } = JSON.parse(key.slice('k:'.length)) as { name: string };
      const { 'f:requests': requests, 'f:limits': limits } = fields?.['f:resources'] ?? {};
      const resources = Object.keys({ ...requests, ...limits }).filter((field) => field.startsWith('f:'));
      return resources.map((field) => ({ manager, container, resource: field.slice('f:'.length) }));
    }),
  );
}

/** Those who declare a container of the pod template with a server-side apply. */
export function containerAppliers({ metadata }: KubeObject): string[] {
  return (metadata.managedFields ?? []).flatMap(({ manager = '', operation, fieldsV1 }) =>
    operation === 'Apply' && ownsContainers(fieldsV1) ? manager : [],
  );
}

function podSpecFields(root: FieldSet | undefined): FieldSet {
  const spec = root?.['f:spec']?.['f:jobTemplate']?.['f:spec'] ?? root?.['f:spec'];
  return spec?.['f:template']?.['f:spec'] ?? {};
}

function containerFields(root: FieldSet | undefined): [string, FieldSet | undefined][] {
  const { 'f:containers': containers, 'f:initContainers': initContainers } = podSpecFields(root);
  return Object.entries({ ...containers, ...initContainers }).filter(([key]) => key.startsWith('k:'));
}

/** Where a CRD gives the list no key, it is owned as a whole. */
function ownsContainers(root: FieldSet | undefined): boolean {
  return podSpecFields(root)['f:containers'] !== undefined || containerFields(root).length > 0;
}

/** The same answers from the two above, in a fraction of the memory. */
export function onlyResourceFields(entries: readonly ManagedFields[] = []): ManagedFields[] {
  return entries.flatMap(({ manager, operation, fieldsV1 }) => {
    const containers = containerFields(fieldsV1).map(
      ([key, fields]) => [key, { 'f:resources': fields?.['f:resources'] }] as const,
    );
    const template = { 'f:spec': { 'f:containers': Object.fromEntries(containers) } };
    return ownsContainers(fieldsV1) ? [{ manager, operation, fieldsV1: { 'f:spec': { 'f:template': template } } }] : [];
  });
}

export function withoutManagedFields<T extends KubeObject>(object: T): T {
  return { ...object, metadata: { ...object.metadata, managedFields: undefined } };
}
