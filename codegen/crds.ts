import { readdir, readFile } from 'node:fs/promises';
import { parse } from 'yaml';
import type { Schema } from './json-schema.ts';

/** The parts of a CustomResourceDefinition that the generator reads. */
interface Manifest {
  metadata: { name: string; annotations?: { operationId?: string } };
  spec: {
    group: string;
    scope: 'Namespaced' | 'Cluster';
    names: { kind: string; plural: string };
    versions: { name: string; storage: boolean; schema: { openAPIV3Schema: Schema } }[];
  };
}

export interface Crd {
  /** As `openapi.yaml` refers to it. */
  file: string;
  manifest: Manifest;
  /** The version that is stored, and its schema. */
  version: string;
  schema: Schema;
}

export async function readCrds(folder: string): Promise<Crd[]> {
  const crds: Crd[] = [];
  for (const name of (await readdir(folder)).sort()) {
    const file = `${folder}/${name}`;
    const manifest = parse(await readFile(file, 'utf8'), { merge: true }) as Manifest;
    const stored = manifest.spec.versions.find(({ storage }) => storage);
    if (!stored) throw new Error(`${file} needs a version with storage: true.`);
    crds.push({ file, manifest, version: stored.name, schema: stored.schema.openAPIV3Schema });
  }
  return crds;
}

/** What a controller needs to know of each CRD that names a reconciler, by that name. */
export function listReconcilers(crds: readonly Crd[]): Record<string, object> {
  const reconcilers: Record<string, object> = {};
  for (const { file, manifest, version, schema } of crds) {
    const { metadata, spec } = manifest;
    const operationId = metadata.annotations?.operationId;
    if (operationId === undefined) continue;
    if (operationId in reconcilers) throw new Error(`${file} needs an operationId of its own.`);
    reconcilers[operationId] = {
      apiVersion: `${spec.group}/${version}`,
      kind: spec.names.kind,
      plural: spec.names.plural,
      name: metadata.name,
      namespaced: spec.scope === 'Namespaced',
      fields: fieldPaths(schema, ''),
    };
  }
  return reconcilers;
}

/** Such as `spec`, `spec.containers[]` and `spec.containers[].name`. The keys of a map are not fields. */
function fieldPaths({ properties = {} }: Schema, prefix: string): string[] {
  return Object.entries(properties).flatMap(([name, field]) => {
    const path = `${prefix}${name}${field.items ? '[]' : ''}`;
    return [path, ...fieldPaths(field.items ?? field, `${path}.`)];
  });
}
