// Exporters, clients and access policies: what an admin defines.
import type { ClientSpec, ExporterAccessPolicySpec, ExporterSpec } from '../../../generated/models.ts';
import { isDnsSubdomain } from '../../../platform/domain/dns-label.ts';
import { isLabelKey, isLabelValue, LABEL_NAME_RULE } from '../../../platform/domain/kubernetes/labels.ts';
import { requireValidSelector } from '../../../platform/domain/kubernetes/selector-text.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import type { Draft, Lab, LabClient, LabExporter, LabObject, LabPolicy } from './lab.ts';

export interface Objects {
  exporters: LabExporter;
  clients: LabClient;
  policies: LabPolicy;
}

export interface Specs {
  exporters: ExporterSpec;
  clients: ClientSpec;
  policies: ExporterAccessPolicySpec;
}

export type Kind = keyof Objects;

export const NOUNS: Record<Kind, string> = { exporters: 'exporter', clients: 'client', policies: 'access policy' };
const MOST: Record<Kind, number> = { exporters: 5000, clients: 5000, policies: 200 };
const LONGEST_NAME = 253;

/** Each builds the record from its metadata and spec, and keeps what the hub knows of the one before. */
const BUILDERS: { [K in Kind]: (meta: LabObject, spec: Specs[K], before?: Objects[K]) => Objects[K] } = {
  exporters: (meta, { enabled = true, username }, before) => ({
    ...(before ?? { state: 'Unspecified', serving: false, presenceAt: meta.createdAt, stateAt: meta.createdAt }),
    ...meta,
    enabled,
    username,
    failures: 0,
    setAsideUntil: undefined,
  }),
  clients: (meta, { username, team }, before) => ({ ...before, ...meta, username, team }),
  policies: (meta, spec) => {
    requireValidPolicy(spec);
    return { ...meta, spec };
  },
};

export function objectsOf<K extends Kind>(lab: Draft, kind: K): Map<string, Objects[K]>;
export function objectsOf<K extends Kind>(lab: Lab, kind: K): ReadonlyMap<string, Objects[K]>;
export function objectsOf<K extends Kind>(lab: Lab, kind: K): ReadonlyMap<string, Objects[K]> {
  return (lab as { [One in Kind]: ReadonlyMap<string, Objects[One]> })[kind];
}

export function find<K extends Kind>(lab: Lab, kind: K, name: string): Objects[K] {
  const object = objectsOf(lab, kind).get(name);
  if (object) return object;
  const message = `There is no ${NOUNS[kind]} ${name.slice(0, LONGEST_NAME)} in the namespace ${lab.namespace.name}.`;
  throw new Problem(404, 'not_found', message);
}

/** Creates the object, or replaces the labels and spec of the one with the same uid. `meta.version` is the caller's to count. */
export function define<K extends Kind>(draft: Draft, kind: K, meta: LabObject, spec: Specs[K]): Objects[K] {
  requireValidMetadata(meta);
  const objects = objectsOf(draft, kind);
  const before = objects.get(meta.name);
  if (before && before.uid !== meta.uid) {
    throw new Problem(
      409,
      'already_exists',
      `The ${NOUNS[kind]} ${meta.name} exists already in ${draft.namespace.name}.`,
    );
  }
  if (!before && isFull(draft, kind)) {
    throw new Problem(
      409,
      'namespace_full',
      `A namespace holds at most ${MOST[kind]} ${kind}. Delete one, or use another.`,
    );
  }
  const object = BUILDERS[kind](meta, spec, before);
  objects.set(meta.name, object);
  return object;
}

export function isFull(lab: Lab, kind: Kind): boolean {
  return objectsOf(lab, kind).size >= MOST[kind];
}

export function metadataOf({
  name,
  uid,
  labels,
  createdAt,
  version,
  origin,
  clusterUid,
  clusterGeneration,
}: LabObject): LabObject {
  return { name, uid, labels, createdAt, version, origin, clusterUid, clusterGeneration };
}

export function requireValidMetadata({ name, labels }: Pick<LabObject, 'name' | 'labels'>): void {
  if (!isDnsSubdomain(name)) {
    const rule = `up to ${LONGEST_NAME} small letters, digits, '-' or '.', with a letter or digit at both ends`;
    throw new Problem(400, 'invalid_metadata', `The name must be ${rule}.`);
  }
  const [wrong] = Object.entries(labels).find(([key, value]) => !isLabelKey(key) || !isLabelValue(value)) ?? [];
  if (wrong === undefined) return;
  const message = `The key and the value of the label ${JSON.stringify(wrong.slice(0, 80))} must each be ${LABEL_NAME_RULE}.`;
  throw new Problem(400, 'invalid_metadata', message);
}

export function requireValidPolicy({ exporterSelector = {}, policies = [] }: ExporterAccessPolicySpec): void {
  requireValidSelector(exporterSelector);
  for (const { clientSelector = {} } of policies.flatMap(({ from = [] }) => from)) requireValidSelector(clientSelector);
}
