// Reads and checks the whole file before anything is written. No message repeats a value, as it may be a secret.
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Ajv, type ErrorObject } from 'ajv';
import formats from 'ajv-formats';
import { parseDocument } from 'yaml';
import { decodeText } from '../../../platform/adapters/text.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { messageOf } from '../../../platform/domain/text.ts';
import { fileSchema, PEM_FIELDS, SECRET_FIELDS, type ConfigFile, type Schema } from './shape.ts';

const MOST_PROBLEMS_SHOWN = 20;
const REFERENCE = '{ env: NAME } or { file: PATH }';

export interface Sources {
  environment: NodeJS.ProcessEnv;
  /** The schemas of the API's contract, by name. */
  contract: Record<string, Schema>;
}

export function readConfigFile(path: string, { environment, contract }: Sources): ConfigFile {
  const problems: string[] = [];
  const content = resolveReferences(parseFile(path) ?? {}, [], { folder: dirname(path), environment, problems });
  const ajv = new Ajv({ allErrors: true, strict: false, verbose: true });
  formats.default(ajv);
  const fits = ajv.compile<ConfigFile>(JSON.parse(JSON.stringify(fileSchema(contract))) as Schema);
  if (problems.length === 0)
    problems.push(...(fits(content) ? repeatedNames(content) : (fits.errors ?? []).map(describe)));
  if (problems.length === 0) return content as ConfigFile;
  throw new SetupError([`Nothing was loaded from ${path}:`, ...problems.slice(0, MOST_PROBLEMS_SHOWN)].join('\n  '));
}

function parseFile(path: string): unknown {
  try {
    const document = parseDocument(decodeText(readFileSync(path)), { merge: true });
    const [error] = document.errors;
    if (error) throw new Error(`line ${error.linePos?.[0].line ?? 1} is not valid YAML (${error.code})`);
    return document.toJS();
  } catch (error) {
    throw new SetupError(`Cannot read --config ${path}: ${messageOf(error)}.`);
  }
}

interface Resolving {
  folder: string;
  environment: NodeJS.ProcessEnv;
  problems: string[];
}

function resolveReferences(value: unknown, path: (string | number)[], resolving: Resolving): unknown {
  const pattern = path.map((step) => (typeof step === 'number' ? '*' : step)).join('.');
  if (SECRET_FIELDS.includes(pattern) || (PEM_FIELDS.includes(pattern) && typeof value !== 'string')) {
    try {
      return follow(value, resolving);
    } catch (error) {
      resolving.problems.push(`${nameOf(path)} ${messageOf(error)}.`);
      return undefined;
    }
  }
  if (Array.isArray(value)) return value.map((item, index) => resolveReferences(item, [...path, index], resolving));
  if (typeof value !== 'object' || value === null) return value;
  // A key with nothing after it, as when its entries are commented out, is no key.
  const fields = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(
    fields.map(([name, field]) => [name, resolveReferences(field, [...path, name], resolving)]),
  );
}

function follow(reference: unknown, { folder, environment }: Resolving): string {
  const [[kind, name] = [], ...others] = typeof reference === 'object' && reference ? Object.entries(reference) : [];
  if (typeof name !== 'string' || others.length > 0 || (kind !== 'env' && kind !== 'file')) {
    throw new Error(`must be a reference, ${REFERENCE}, so that the file holds no secret`);
  }
  const text = kind === 'env' ? environment[name] : readReferenced(resolve(folder, name));
  if (!text?.trim())
    throw new Error(`refers to the ${kind === 'env' ? 'variable' : 'file'} ${name}, which is empty or not set`);
  return text.trim();
}

function readReferenced(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    throw new Error(`refers to a file that cannot be read: ${messageOf(error)}`);
  }
}

function repeatedNames(file: ConfigFile): string[] {
  const { datasources = [], clusters = [], teams = [], channels = [], coordination = [] } = file;
  const repeats = (list: string[]): string[] => list.filter((name, index) => list.indexOf(name) !== index);
  const names = {
    datasources,
    clusters,
    channels,
    profiles: file.profiles ?? [],
    teams: teams.map(({ id }) => ({ name: id })),
    coordination: coordination.map(({ namespace }) => ({ name: namespace })),
  };
  const ofAgents = clusters.flatMap(({ agentTokens = [] }) => agentTokens);
  const ofNamespaces = coordination.flatMap(({ tokens }) => tokens);
  const isShared = (token: string): boolean => ofAgents.includes(token) || repeats(ofNamespaces).includes(token);
  return [
    ...Object.entries(names).flatMap(([list, entries]) =>
      repeats(entries.map(({ name }) => name)).map((name) => `${list} lists ${name} twice.`),
    ),
    ...(repeats(ofAgents).length > 0 ? ['Two agentTokens have the same value. Give each cluster its own.'] : []),
    ...(ofNamespaces.some(isShared) ? ['A coordination token has the value of another token. Give it its own.'] : []),
  ];
}

function describe({ instancePath, keyword, params, message = 'is invalid', parentSchema }: ErrorObject): string {
  const path = instancePath
    .split('/')
    .slice(1)
    .map((step) => (/^\d+$/.test(step) ? Number(step) : step));
  if (keyword === 'additionalProperties') {
    const known = Object.keys((parentSchema as Schema).properties ?? {}).join(', ');
    return `${nameOf([...path, String(params.additionalProperty).slice(0, 64)])} is unknown. The fields here are: ${known}.`;
  }
  const rule = keyword === 'enum' ? `must be one of ${(params.allowedValues as string[]).join(', ')}` : message;
  return `${nameOf(path) || 'The file'} ${rule}.`;
}

function nameOf(path: readonly (string | number)[]): string {
  return path
    .map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`))
    .join('')
    .slice(1);
}
