import { toYaml } from '../../../../platform/adapters/yaml/insertions.ts';
import { groupBy } from '../../../../platform/domain/collections.ts';
import { isMapping, listAt, textAt, valueAt } from '../../../../platform/domain/json-data.ts';
import { isSameJson } from '../../../../platform/domain/kubernetes/json.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { messageOf } from '../../../../platform/domain/text.ts';
import { readKubeconfigFile, replaceKubeconfigFile, whileLocked, type KubeconfigFile } from './files.ts';
import { SECTIONS, type Section, type SelfContained } from './self-contained.ts';
import { dataOf, withEntry, type KubeconfigData, type NamedEntry } from './text.ts';

const EXTENSION = 'allot';
const READABLE_BY_OTHERS = 0o044;

/** Kept in each entry, so that a later merge replaces only what an earlier one wrote for the same tenant. */
export interface Source {
  hub: string;
  cluster: string;
  tenant: string;
}

export interface Merged {
  /** Those that were changed. */
  files: string[];
  readableByOthers: string[];
  isCurrent: boolean;
}

interface Loaded extends KubeconfigFile {
  data: KubeconfigData;
}

interface Plan {
  edits: { file: KubeconfigFile; text: string }[];
  isCurrent: boolean;
}

/** `paths` are read together, as kubectl reads them. The current context is set only where there is no kubeconfig yet. */
export async function mergeKubeconfig(
  paths: readonly string[],
  config: SelfContained,
  source: Source,
): Promise<Merged> {
  const files: string[] = [];
  try {
    // Only the files to change are locked, since the others may be in folders that cannot be written.
    const changing = (await plan(paths, config, source)).edits.map(({ file }) => file.path);
    return await whileLocked(changing, async () => {
      const { edits, isCurrent } = await plan(paths, config, source);
      for (const { file, text } of edits) {
        await replaceKubeconfigFile(file, text);
        files.push(file.path);
      }
      const exposed = edits.filter(({ file }) => process.platform !== 'win32' && (file.mode ?? 0) & READABLE_BY_OTHERS);
      return { files, isCurrent, readableByOthers: exposed.map(({ file }) => file.path) };
    });
  } catch (error) {
    const state = files.length === 0 ? 'Nothing was changed' : `Only ${files.join(' and ')} was changed`;
    throw new SetupError(`Cannot merge the kubeconfig: ${messageOf(error)}. ${state}.`);
  }
}

async function plan(paths: readonly string[], config: SelfContained, source: Source): Promise<Plan> {
  const files = await load(paths);
  const fallback = files.find(({ mode }) => mode !== undefined) ?? files[0];
  if (!fallback) throw new SetupError(`${paths.join(' and ')} is not a regular file. Name one with --kubeconfig`);

  const placed = SECTIONS.map((section) => {
    const { name } = config[section];
    const held = (file: Loaded): unknown =>
      listAt(file.data, `${section}s`).find((item) => valueAt(item, 'name') === name);
    // The first file that has the name is the one that kubectl takes it from.
    const file = files.find(held) ?? fallback;
    const old = held(file);
    if (old && !isFrom(source, valueAt(old, section))) {
      throw new SetupError(
        `${file.path} has a ${section} ${name} that is not this tenant's. Choose another name with --context`,
      );
    }
    return { file, list: `${section}s`, entry: entryFor(section, config, source, valueAt(old, section)) };
  });

  const isFirst = files.every(({ text }) => text === '');
  const header = toYaml({
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': isFirst ? config.context.name : undefined,
  });
  const edits = [...groupBy(placed, ({ file }) => file)].map(([file, entries]) => ({
    file,
    text: entries.reduce((text, { list, entry }) => withEntry(file.path, text, list, entry), file.text || header),
  }));
  const current = files.map(({ data }) => textAt(data, 'current-context')).find(Boolean);
  return {
    edits: edits.filter(({ file, text }) => text !== file.text),
    isCurrent: isFirst || current === config.context.name,
  };
}

async function load(paths: readonly string[]): Promise<Loaded[]> {
  const files: Loaded[] = [];
  for (const path of paths) {
    const file = await readKubeconfigFile(path);
    if (file) files.push({ ...file, data: dataOf(path, file.text) });
  }
  return files;
}

function isFrom(source: Source, body: unknown): boolean {
  return listAt(body, 'extensions').some((one) => isSameJson(one, { name: EXTENSION, extension: source }));
}

/** What a person has added, such as a namespace or a proxy, outlasts a renewal. Old credentials do not. */
function entryFor(section: Section, config: SelfContained, source: Source, old: unknown): NamedEntry {
  const { name, fields } = config[section];
  const extensions = [{ name: EXTENSION, extension: source }];
  if (section === 'context') {
    const context = { cluster: config.cluster.name, user: config.user.name, ...fields, extensions };
    return { name, context: isMapping(old) ? old : context };
  }
  const proxy = section === 'cluster' ? textAt(old, 'proxy-url') : undefined;
  return { name, [section]: { ...fields, 'proxy-url': proxy, extensions } };
}
