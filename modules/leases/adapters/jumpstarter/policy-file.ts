// The whole file is checked before any of it is applied: half of a set of policies would lock clients out.
import { createRequire } from 'node:module';
import { Ajv } from 'ajv';
import type { ExporterAccessPolicyInput, ExporterAccessPolicySpec } from '../../../../generated/models.ts';
import { describeSpecError } from '../../../../platform/adapters/kubernetes/spec-errors.ts';
import { isMapping, listAt, textAt, valueAt } from '../../../../platform/domain/json-data.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { messageOf } from '../../../../platform/domain/text.ts';
import { dropUnknownFields, type BodySchema } from '../../../../platform/domain/unknown-fields.ts';
import { requireValidMetadata, requireValidPolicy } from '../../domain/objects.ts';
import { readDocuments } from './yaml-file.ts';

const KIND = 'ExporterAccessPolicy';
const SPEC_IN_CRD = ['spec', 'versions', 0, 'schema', 'openAPIV3Schema', 'properties', 'spec'];

/** Takes several documents, and lists as `allot` and `kubectl` print them. */
export function readAccessPolicies(path: string): ExporterAccessPolicyInput[] {
  const objects = readDocuments(path).flatMap((document) =>
    valueAt(document, 'items') === undefined ? [document] : listAt(document, 'items'),
  );
  const refuse = (problem: string): SetupError => new SetupError(`Nothing was applied from ${path}. ${problem}`);
  if (objects.length === 0) throw refuse(`It holds no ${KIND}.`);

  const checkSpec = specChecker();
  const names = new Set<string>();
  return objects.map((object, index) => {
    const name = textAt(object, 'metadata', 'name');
    try {
      if (textAt(object, 'kind') !== KIND) throw new Error(`kind must be ${KIND}.`);
      if (name === undefined) throw new Error('metadata.name is missing.');
      if (names.has(name)) throw new Error('An earlier one has the same name.');
      names.add(name);
      const metadata = { name, namespace: textAt(object, 'metadata', 'namespace'), labels: labelsOf(object) };
      requireValidMetadata(metadata);
      return { metadata, spec: checkSpec(withoutNulls(valueAt(object, 'spec'))) };
    } catch (error) {
      throw refuse(`Object ${index + 1}${name ? ` (${name.slice(0, 253)})` : ''}: ${messageOf(error)}`);
    }
  });
}

function labelsOf(object: unknown): Record<string, string> {
  const labels = valueAt(object, 'metadata', 'labels') ?? {};
  if (isMapping(labels) && Object.values(labels).every((value) => typeof value === 'string')) {
    return labels as Record<string, string>;
  }
  throw new Error('The values of metadata.labels must be strings. Put numbers in quotes.');
}

function specChecker(): (spec: unknown) => ExporterAccessPolicySpec {
  const [crd] = readDocuments(createRequire(import.meta.url).resolve('allot/crds/exporteraccesspolicies.yaml'));
  const schema = valueAt(crd, ...SPEC_IN_CRD) as BodySchema;
  const fits = new Ajv({ strict: false, verbose: true }).compile<ExporterAccessPolicySpec>(schema);
  const refusal = (path: string[], rule: string): Error => new Error(`spec.${path.join('.')} ${rule}.`);
  return (spec) => {
    if (!fits(spec)) throw new Error((fits.errors ?? []).map(describeSpecError).join(' '));
    dropUnknownFields(spec, schema, { isStrict: true, refusal });
    requireValidPolicy(spec);
    return spec;
  };
}

/** As in Kubernetes, a key with nothing after it is no key. A label without a value stays, to be refused. */
function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isMapping(value)) return value;
  const fields = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(fields.map(([key, field]) => [key, key === 'matchLabels' ? field : withoutNulls(field)]));
}
