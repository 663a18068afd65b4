// Follows kustomizations far enough to know what each workload is called and which file has the last word on its
// resources. Running Kustomize would give the first, but not the second.
import { listAt, textAt } from '../../../../platform/domain/json-data.ts';
import { configMapsIn, type ConfigMaps } from './config-maps.ts';
import { applyPatch } from './kustomize-patches.ts';
import { isKustomization, manifestsIn, type Folder, type ManifestFile } from './manifests.ts';
import { modesAt, obstructed, renderManifest, type Rendered } from './rendered.ts';

const HARMLESS_TRANSFORMERS = ['LabelTransformer', 'ImageTagTransformer', 'ReplicaCountTransformer'];
const SIZING_FIELD = /\bresources\b|^metadata\.name(?:space)?$|^spec\.(?:metrics|triggers|targetCPU)/;

interface Build {
  open: Folder['open'];
  /** The kustomizations that led here, to stop at a cycle. */
  parents: ManifestFile[];
}

export interface RenderedFolder {
  /** Every object once for each outermost overlay that includes it, and once if none does. */
  outermost: Rendered[];
  /** The objects of the kustomizations that others build on. One of those may be deployed by itself as well. */
  bases: Rendered[];
  configMaps: ConfigMaps;
}

export function renderFolder(folder: Folder): RenderedFolder {
  const included = new Set<ManifestFile>();
  const open: Folder['open'] = (kustomization, reference) => {
    const file = folder.open(kustomization, reference);
    included.add(file);
    return file;
  };
  const built = new Map(
    folder.files
      .filter(({ path }) => isKustomization(path))
      .map((file) => [file, render(file, [], { open, parents: [] }).map((one) => ({ ...one, overlay: file.path }))]),
  );
  const isBase = (file: ManifestFile): boolean =>
    included.has(file) && textAt(file.documents, 0, 'kind') !== 'Component';
  return {
    outermost: folder.files
      .filter((file) => !included.has(file))
      .flatMap((file) => built.get(file) ?? manifestsIn(file).flatMap(renderManifest)),
    bases: folder.files.filter(isBase).flatMap((file) => built.get(file) ?? []),
    configMaps: configMapsIn(new Set([...folder.files, ...included])),
  };
}

/** The steps are in Kustomize's order. A component works on what its parent has gathered, which is `inherited`. */
function render(file: ManifestFile, inherited: Rendered[], { open, parents }: Build): Rendered[] {
  if (!isKustomization(file.path)) return [...inherited, ...manifestsIn(file).flatMap(renderManifest)];
  if (parents.includes(file)) return inherited;
  const [settings] = file.documents;
  const build = { open, parents: [...parents, file] };
  const filesIn = (field: string): ManifestFile[] =>
    listAt(settings, field).map((reference) => open(file, textAt(reference) ?? ''));
  const patched = (objects: Rendered[], field: string): Rendered[] =>
    listAt(settings, field).reduce<Rendered[]>(
      (result, _, index) => applyPatch(result, { file, path: [0, field, index] }, open),
      objects,
    );

  let objects = [...filesIn('resources'), ...filesIn('bases')].flatMap((one) => render(one, [], build));
  objects = [...inherited, ...objects];
  for (const component of filesIn('components')) {
    objects = component.unreadable
      ? objects.map((object) => obstructed(object, `the component ${component.path} cannot be read`))
      : render(component, objects, build);
  }
  objects = renamed(patched(patched(objects, 'patchesStrategicMerge'), 'patches'), settings);
  objects = patched(objects, 'patchesJson6902');

  const transformer = filesIn('transformers').find((one) => !isHarmless(one));
  return objects.map((object) => {
    if (transformer) return obstructed(object, `a transformer in ${file.path} may change it`);
    return isReplaced(object, file, open) ? obstructed(object, `a replacement in ${file.path} may change it`) : object;
  });
}

function renamed(objects: Rendered[], settings: unknown): Rendered[] {
  const rename = (name: string): string =>
    (textAt(settings, 'namePrefix') ?? '') + name + (textAt(settings, 'nameSuffix') ?? '');
  const targetOf = ({ scales }: Rendered): string | undefined => {
    const workload =
      scales &&
      objects.find((other) => !other.scales && [other, ...other.formerly].some(({ name }) => name === scales));
    return workload ? rename(workload.name) : scales;
  };
  return objects.map((object) => ({
    ...object,
    name: rename(object.name),
    namespace: textAt(settings, 'namespace') ?? object.namespace,
    formerly: [...object.formerly, { name: object.name, namespace: object.namespace }],
    modes: { ...object.modes, ...modesAt(settings, 'commonAnnotations') },
    scales: targetOf(object),
  }));
}

function isHarmless({ documents }: ManifestFile): boolean {
  return documents.length > 0 && documents.every((one) => HARMLESS_TRANSFORMERS.includes(textAt(one, 'kind') ?? ''));
}

function isReplaced({ kind }: Rendered, kustomization: ManifestFile, open: Folder['open']): boolean {
  return listAt(kustomization.documents, 0, 'replacements')
    .flatMap((entry) => {
      const path = textAt(entry, 'path');
      return path === undefined ? [entry] : open(kustomization, path).documents.flat();
    })
    .flatMap((replacement) => listAt(replacement, 'targets'))
    .filter((target) => (textAt(target, 'select', 'kind') ?? kind) === kind)
    .some((target) => listAt(target, 'fieldPaths').some((path) => SIZING_FIELD.test(textAt(path) ?? '')));
}
