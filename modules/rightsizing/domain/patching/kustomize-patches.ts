// A strategic-merge patch becomes a layer of the objects that it selects. Any other that bears on sizing is an obstacle.
import { listAt, textAt, valueAt, type Path } from '../../../../platform/domain/json-data.ts';
import { isRuntimeVariable } from '../planning/runtime-detection.ts';
import { CONTAINER_LISTS } from './containers.ts';
import { manifestsIn, type Folder, type Manifest, type ManifestFile } from './manifests.ts';
import { modesAt, obstructed, podSpecPath, type Rendered } from './rendered.ts';

/** JSON pointers to what Allot reads or writes, and to everything that contains it. */
const SIZING_POINTERS = [
  /\/resources(?:\/|$)/,
  /^(?:\/spec(?:\/jobTemplate(?:\/spec)?)?(?:\/template(?:\/spec)?)?)?$/,
  /\/(?:initC|c)ontainers(?:\/\d+(?:\/name)?)?$/,
  /^\/metadata(?:\/name|\/namespace|\/annotations(?:\/.*mode)?)?$/,
  /^\/spec\/(?:metrics|triggers|targetCPUUtilizationPercentage|scaleTargetRef)/,
];

/** An item of a kustomization's `patches`, `patchesStrategicMerge` or `patchesJson6902`. */
interface Entry {
  file: ManifestFile;
  path: Path;
}

export function applyPatch(objects: Rendered[], entry: Entry, open: Folder['open']): Rendered[] {
  const settings = valueAt(entry.file.documents, ...entry.path);
  const target = valueAt(settings, 'target');
  const reference = textAt(settings) ?? textAt(settings, 'path');
  const file = reference === undefined ? entry.file : open(entry.file, reference);
  const inline = Array.isArray(settings) ? entry.path : [...entry.path, 'patch'];
  const patches = manifestsIn(file, reference === undefined ? inline : []);
  const hasSelector = Boolean(textAt(target, 'labelSelector') ?? textAt(target, 'annotationSelector'));
  const mayRename = valueAt(settings, 'options', 'allowNameChange') === true;

  const applyOne = (object: Rendered, patch: Manifest): Rendered[] => {
    if (Array.isArray(patch.content)) {
      const matters = patch.content.some(touchesSizing) || setsHeap(patch.content);
      return [matters ? obstructed(object, `a JSON patch in ${file.path} may change it`) : object];
    }
    if (!target && !isNamedBy(patch.content, object)) return [object];
    if (mayRename) return [obstructed(object, `a patch in ${file.path} may rename it`)];
    return hasSelector ? [mergedPerhaps(object, patch)] : merged(object, patch);
  };
  return objects.flatMap((object) => {
    if (target && !isSelectedBy(target, object)) return [object];
    if (patches.length === 0) return [obstructed(object, `a patch in ${file.path} cannot be read`)];
    return patches.reduce((rest, patch) => rest.flatMap((one) => applyOne(one, patch)), [object]);
  });
}

function merged(object: Rendered, patch: Manifest): Rendered[] {
  const { content, file } = patch;
  if (valueAt(content, '$patch') === 'delete') return [];
  if (hasDirective(content, object)) return [obstructed(object, `${file.path} uses $patch on its containers`)];
  return [
    {
      ...object,
      layers: [...object.layers, patch],
      modes: { ...object.modes, ...modesAt(content, 'metadata', 'annotations') },
      scales: textAt(content, 'spec', 'scaleTargetRef', 'name') ?? object.scales,
    },
  ];
}

/** For a patch that selects by labels or annotations, which are not tracked. */
function mergedPerhaps(object: Rendered, { content, file }: Manifest): Rendered {
  const matters = /"(?:resources|metrics|triggers|targetCPU\w+|\$patch|[^"]+[/-]mode)":/.test(JSON.stringify(content));
  return matters || setsHeap(content) ? obstructed(object, `${file.path} may apply to it through a selector`) : object;
}

function touchesSizing(operation: unknown): boolean {
  const pointer = textAt(operation, 'path') ?? '';
  return valueAt(operation, 'op') !== 'test' && SIZING_POINTERS.some((pattern) => pattern.test(pointer));
}

/** Whether anything in a patch that is not followed tells a runtime how much memory it has. */
function setsHeap(data: unknown): boolean {
  if (typeof data === 'string') return isRuntimeVariable({ name: data, value: data });
  return typeof data === 'object' && data !== null && Object.values(data).some(setsHeap);
}

/** `$patch: replace` or `delete` on the way to a container's resources. */
function hasDirective(patch: unknown, object: Rendered): boolean {
  const podSpec = podSpecPath(object);
  const containers = CONTAINER_LISTS.flatMap((list) => listAt(patch, ...podSpec, list));
  const parts = containers.flatMap((container) => {
    const resources = valueAt(container, 'resources');
    return [container, resources, valueAt(resources, 'requests'), valueAt(resources, 'limits')];
  });
  const parents = podSpec.map((_, depth) => valueAt(patch, ...podSpec.slice(0, depth + 1)));
  return [patch, ...parents, ...parts].some((part) => (valueAt(part, '$patch') ?? 'merge') !== 'merge');
}

function isNamedBy(patch: unknown, object: Rendered): boolean {
  const name = textAt(patch, 'metadata', 'name');
  const namespace = textAt(patch, 'metadata', 'namespace') ?? 'default';
  return (
    valueAt(patch, 'kind') === object.kind &&
    [object, ...object.formerly].some((one) => one.name === name && (one.namespace ?? 'default') === namespace)
  );
}

/** A target sees an object's first name and its present one. */
function isSelectedBy(target: unknown, object: Rendered): boolean {
  const identities = [object, ...object.formerly.slice(0, 1)];
  const [group = '', version = ''] = textAt(object.layers[0].content, 'apiVersion')?.split('/') ?? [];
  const candidates = {
    group: [group],
    version: [version],
    kind: [object.kind],
    name: identities.map(({ name }) => name),
    namespace: identities.map(({ namespace }) => namespace ?? 'default'),
  };
  return Object.entries(candidates).every(([field, values]) => {
    const pattern = textAt(target, field);
    return pattern === undefined || values.some((value) => matchesWhole(pattern, value));
  });
}

function matchesWhole(pattern: string, text: string): boolean {
  try {
    return new RegExp(`^(?:${pattern})$`).test(text);
  } catch {
    return false;
  }
}
