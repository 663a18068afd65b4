// Other projects' CRDs are large, so they are not in the repository. docs/development.md lists the files.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './programs.ts';

const FOLDER = process.env.ALLOT_SCHEMAS ?? join(ROOT, '../shared/schemas');

/** The path of one of those files, if it is there. */
export function findSchema(name) {
  const file = join(FOLDER, name);
  return existsSync(file) ? file : undefined;
}

/** Stands in for a file that is not there, and says so. */
export function crdOfAnyFields(name, { apiVersion, kind, plural }) {
  console.warn(`ALLOT_SCHEMAS names no folder with ${name}, so the CRD of ${kind} accepts any fields.`);
  const [group, version] = apiVersion.split('/');
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}`, annotations: { 'api-approved.kubernetes.io': 'unapproved, for tests' } },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [{ name: version, served: true, storage: true, schema, subresources: { status: {} } }],
    },
  };
}
