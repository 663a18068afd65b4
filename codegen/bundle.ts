// Makes one self-contained document of the contract and the schemas that it takes from CRDs.
import { isDeepStrictEqual } from 'node:util';
import type { Contract } from './contract.ts';
import type { Crd } from './crds.ts';
import { mapChildren, mapValues, withoutDescriptions, withoutKubernetesKeywords, type Schema } from './json-schema.ts';

export function bundle(contract: Contract, crds: readonly Crd[]): Contract {
  const borrowed = new Map<string, Schema>();
  for (const [name, { $ref }] of Object.entries(contract.components.schemas)) {
    if ($ref && !$ref.startsWith('#')) borrowed.set(name, borrow($ref, crds));
  }

  // A CRD cannot use $ref and so repeats a shape wherever it is used. Here each repetition gets its name back.
  const withNamedParts = (schema: Schema): Schema =>
    mapChildren(schema, (part) => {
      const [name] = [...borrowed].find(([, named]) => isSameShape(named, part)) ?? [];
      return name ? { $ref: `#/components/schemas/${name}` } : withNamedParts(part);
    });

  // One field of a CRD, inside a schema of the contract's own, is copied in without a name.
  const withBorrowedFields = (schema: Schema): Schema =>
    mapChildren(schema, (part) =>
      part.$ref && !part.$ref.startsWith('#') ? borrow(part.$ref, crds) : withBorrowedFields(part),
    );

  const schemas = mapValues(contract.components.schemas, (own, name) => {
    const schema = borrowed.get(name);
    return schema ? withNamedParts(schema) : withBorrowedFields(own);
  });
  return { ...contract, components: { ...contract.components, schemas } };
}

function borrow(reference: string, crds: readonly Crd[]): Schema {
  const [file, pointer = ''] = reference.split('#/');
  let node: unknown = crds.find((crd) => crd.file === file)?.manifest;
  for (const key of pointer.split('/')) node = (node as Record<string, unknown> | undefined)?.[key];
  if (!node) throw new Error(`No such schema: ${reference}`);
  return withoutEmptyDefaults(withoutKubernetesKeywords(node as Schema));
}

/** `default: {}` is for the API server. OpenAPI Generator turns it into Go that does not compile. */
function withoutEmptyDefaults(schema: Schema): Schema {
  const { default: value, ...others } = schema;
  return mapChildren(isDeepStrictEqual(value, {}) ? others : schema, withoutEmptyDefaults);
}

function isSameShape(a: Schema, b: Schema): boolean {
  return isDeepStrictEqual(withoutDescriptions(a), withoutDescriptions(b));
}
