// A tenant's kubeconfig is written inside the tenant, and kubectl runs the programs and sends the files that a
// kubeconfig names. So only known fields are taken from it, and the text that people get is written anew.
import { parseAllDocuments } from 'yaml';
import { toYaml } from '../../../../platform/adapters/yaml/insertions.ts';
import { isMapping, listAt, valueAt } from '../../../../platform/domain/json-data.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';

export const SECTIONS = ['cluster', 'user', 'context'] as const;
export type Section = (typeof SECTIONS)[number];

export type Fields = Record<string, string | boolean>;
/** What one context needs. The context's fields leave out its cluster and its user. */
export type SelfContained = Record<Section, { name: string; fields: Fields }>;

const KEPT: Record<Section, string[]> = {
  cluster: ['server', 'certificate-authority-data', 'tls-server-name', 'insecure-skip-tls-verify'],
  user: ['client-certificate-data', 'client-key-data', 'token'],
  context: ['namespace'],
};
const PASSED_OVER = ['extensions', 'disable-compression', 'cluster', 'user'];
/** Printable ASCII, on which all YAML parsers agree. */
const PLAIN = /^[ -~]+$/;

/** Its message never quotes a value. */
export class UnsafeKubeconfig extends SetupError {
  constructor(problem: string) {
    super(`The tenant's kubeconfig ${problem}, so it is not passed on. Ask an admin to look at its Secret.`);
  }
}

export function readSelfContained(text: string): SelfContained {
  const config = parse(text);
  const first = valueAt(listAt(config, 'contexts')[0], 'name');
  const current = valueAt(config, 'current-context') ?? '';
  const context = entryOf(config, 'context', current === '' ? first : current);
  const result = {
    cluster: checked('cluster', entryOf(config, 'cluster', context.body.cluster)),
    user: checked('user', entryOf(config, 'user', context.body.user)),
    context: checked('context', context),
  };
  if (!String(result.cluster.fields.server).startsWith('https://')) throw new UnsafeKubeconfig('names no https server');
  return result;
}

export function renamed({ cluster, user, context }: SelfContained, name: string): SelfContained {
  return { cluster: { ...cluster, name }, user: { ...user, name }, context: { ...context, name } };
}

export function formatKubeconfig({ cluster, user, context }: SelfContained): string {
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: cluster.name, cluster: cluster.fields }],
    users: [{ name: user.name, user: user.fields }],
    contexts: [{ name: context.name, context: { cluster: cluster.name, user: user.name, ...context.fields } }],
    'current-context': context.name,
  };
  return toYaml(config);
}

function parse(text: string): unknown {
  try {
    const [document, ...others] = parseAllDocuments(text, { logLevel: 'silent' });
    if (document?.errors.length === 0 && others.length === 0) return document.toJS();
  } catch {
    // The parser's message could quote a key.
  }
  throw new UnsafeKubeconfig('is not one YAML document');
}

interface Entry {
  name: string;
  body: Record<string, unknown>;
}

function entryOf(config: unknown, section: Section, name: unknown): Entry {
  const body = valueAt(
    listAt(config, `${section}s`).find((entry) => valueAt(entry, 'name') === name),
    section,
  );
  if (typeof name === 'string' && PLAIN.test(name) && isMapping(body)) return { name, body };
  throw new UnsafeKubeconfig(`lacks the ${section} to use`);
}

function checked(section: Section, { name, body }: Entry): SelfContained[Section] {
  const fields: Fields = {};
  for (const [field, value] of Object.entries(body)) {
    if (value === null || value === '' || PASSED_OVER.includes(field)) continue;
    if (!KEPT[section].includes(field)) {
      const named = /^[a-z-]{1,40}$/i.test(field) ? field : 'an unknown field';
      throw new UnsafeKubeconfig(`has ${named} in its ${section}, where only ${KEPT[section].join(', ')} are allowed`);
    }
    fields[field] = checkedValue(field, value);
  }
  return { name, fields };
}

/** A value of the wrong type would make kubectl refuse the whole file that it is merged into. */
function checkedValue(field: string, value: unknown): string | boolean {
  if (field === 'insecure-skip-tls-verify') {
    if (typeof value === 'boolean') return value;
  } else if (typeof value === 'string') {
    const text = field.endsWith('-data') ? value.replace(/\s/g, '') : value;
    const isValid = field.endsWith('-data')
      ? Buffer.from(text, 'base64').toString('base64') === text
      : PLAIN.test(text);
    if (isValid) return text;
  }
  throw new UnsafeKubeconfig(`has a malformed ${field}`);
}
