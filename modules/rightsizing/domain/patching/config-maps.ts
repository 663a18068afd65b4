// `envFrom` hides the names of its variables. The ConfigMaps among the manifests show those that bear on memory.
import { groupBy } from '../../../../platform/domain/collections.ts';
import { isMapping, listAt, textAt, valueAt } from '../../../../platform/domain/json-data.ts';
import { isRuntimeVariable, type ContainerTemplate } from '../planning/runtime-detection.ts';
import { isKustomization, manifestsIn, type ManifestFile } from './manifests.ts';

interface Entry {
  configMap?: string;
  name: string;
  value?: string;
}

/** By the name of the ConfigMap, whichever overlay defines it. */
export type ConfigMaps = ReadonlyMap<string | undefined, Entry[]>;

export function configMapsIn(files: Iterable<ManifestFile>): ConfigMaps {
  const entries = [...files].flatMap((file) => (isKustomization(file.path) ? generatedIn(file) : writtenIn(file)));
  const named = entries.filter((entry) => entry.configMap !== undefined && isRuntimeVariable(entry));
  return groupBy(named, ({ configMap }) => configMap);
}

/** Their values count as unread, since a ConfigMap can be replaced without a change to the workload. */
export function withConfigMaps(template: ContainerTemplate, configMaps: ConfigMaps): ContainerTemplate {
  const inherited = (template.envFrom ?? []).flatMap((source) =>
    (configMaps.get(textAt(source, 'configMapRef', 'name')) ?? []).map(({ name, value }) => ({
      name: (textAt(source, 'prefix') ?? '') + name,
      // Only a flag in it can say what a variable of an unknown name is for.
      value: isRuntimeVariable({ name }) ? undefined : value,
      valueFrom: {},
    })),
  );
  return { ...template, env: [...inherited, ...(template.env ?? [])] };
}

function writtenIn(file: ManifestFile): Entry[] {
  return manifestsIn(file).flatMap(({ content }) => {
    const data = valueAt(content, 'data');
    if (valueAt(content, 'kind') !== 'ConfigMap' || !isMapping(data)) return [];
    const configMap = textAt(content, 'metadata', 'name');
    return Object.keys(data).map((name) => ({ configMap, name, value: textAt(data, name) }));
  });
}

function generatedIn({ documents }: ManifestFile): Entry[] {
  return listAt(documents, 0, 'configMapGenerator').flatMap((generator) =>
    listAt(generator, 'literals').map((literal) => {
      const [name = '', ...rest] = textAt(literal)?.split('=') ?? [];
      return { configMap: textAt(generator, 'name'), name, value: rest.join('=') };
    }),
  );
}
