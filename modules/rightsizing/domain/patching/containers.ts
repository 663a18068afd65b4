// Reads a container's resources through all layers of a workload, and finds where to write them.
import type { ResourceName } from '../../../../generated/models.ts';
import { unique } from '../../../../platform/domain/collections.ts';
import { listAt, textAt, valueAt } from '../../../../platform/domain/json-data.ts';
import type { ContainerTemplate } from '../planning/runtime-detection.ts';
import type { Edit, Manifest } from './manifests.ts';
import { podSpecPath, type Rendered } from './rendered.ts';

export const CONTAINER_LISTS = ['containers', 'initContainers'];
export const SECTIONS = ['requests', 'limits'] as const;

export interface Field {
  section: (typeof SECTIONS)[number];
  resource: ResourceName;
}

export interface Container {
  name: string;
  init: boolean;
  /** Its entry in each layer that mentions it. */
  entries: [Manifest, ...Manifest[]];
}

export function containersOf(workload: Rendered): Container[] {
  return CONTAINER_LISTS.flatMap((list) => {
    const within = [...podSpecPath(workload), list];
    const entries = workload.layers.flatMap(({ file, path, content }) =>
      listAt(content, ...within).map((entry, index) => ({ file, path: [...path, ...within, index], content: entry })),
    );
    return unique(entries.map(({ content }) => textAt(content, 'name'))).flatMap((name): Container[] => {
      const [first, ...rest] = entries.filter(({ content }) => textAt(content, 'name') === name);
      return name && first ? [{ name, init: list === 'initContainers', entries: [first, ...rest] }] : [];
    });
  });
}

/** For a field that a patch replaces. */
export function lastValueOf({ entries }: Container, key: string): unknown {
  return entries.map(({ content }) => valueAt(content, key)).findLast((value) => value !== undefined);
}

/** How it is started. A patch replaces a command, but adds to the variables. */
export function templateOf(container: Container): ContainerTemplate {
  const wordsOf = (key: string): string[] => listAt(lastValueOf(container, key)).flatMap((word) => textAt(word) ?? []);
  const env = container.entries
    .flatMap(({ content }) => listAt(content, 'env'))
    .map((variable) => ({
      name: textAt(variable, 'name') ?? '',
      value: textAt(variable, 'value'),
      valueFrom: valueAt(variable, 'valueFrom') ?? undefined,
    }));
  return {
    name: container.name,
    image: textAt(lastValueOf(container, 'image')),
    command: wordsOf('command'),
    args: wordsOf('args'),
    env,
    envFrom: listAt(lastValueOf(container, 'envFrom')),
  };
}

/** As written, which need not be a quantity. */
export function quantityOf({ entries }: { entries: Manifest[] }, { section, resource }: Field): string | undefined {
  const path = ['resources', section, resource];
  for (const { content } of entries.toReversed()) {
    // In a patch, null deletes what earlier layers set.
    if (path.some((_, depth) => valueAt(content, ...path.slice(0, depth + 1)) === null)) return undefined;
    const value = valueAt(content, ...path);
    if (value !== undefined) return textAt(value) ?? JSON.stringify(value);
  }
  return undefined;
}

/** The last layer that sets the container's resources takes all new values, so an overlay leaves its base alone. */
export function homeOf({ entries }: Container): Manifest {
  return entries.findLast(({ content }) => valueAt(content, 'resources') !== undefined) ?? entries[0];
}

export function editOf(container: Container, field: Field, quantity: string | undefined): Edit {
  const home = homeOf(container);
  const inherited = quantityOf({ entries: container.entries.slice(0, container.entries.indexOf(home)) }, field);
  return {
    file: home.file,
    path: [...home.path, 'resources', field.section, field.resource],
    value: quantity ?? (inherited === undefined ? undefined : null),
  };
}
