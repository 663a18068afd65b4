// The manifests below one folder. Kustomizations may lead out of it to read, but nothing outside is ever written.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { decodeForEditing, type EditableText } from '../../../../platform/adapters/text.ts';
import { TEMPLATE } from '../../../../platform/adapters/yaml/parse.ts';
import type { Revision } from '../../../../platform/adapters/yaml/write.ts';
import { compareText, getOrCreate, groupBy } from '../../../../platform/domain/collections.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { MIB } from '../../../../platform/domain/quantity.ts';
import { messageOf } from '../../../../platform/domain/text.ts';
import type { Skip } from '../../domain/patching/advice.ts';
import {
  isKustomization,
  KUSTOMIZATION_NAMES,
  type Edit,
  type Folder,
  type ManifestFile,
} from '../../domain/patching/manifests.ts';
import { checkedRewrite } from './checked-rewrite.ts';
import { parseManifests } from './parse.ts';

const IGNORED = ['.git', 'node_modules'];
const MANIFEST_NAME = /\.(?:ya?ml|json)$/i;
const MAX_FILE_BYTES = 16 * MIB;

interface Attempt {
  edits: Edit[];
  revision: Revision;
  obstacles: Map<Edit, string>;
}

export class ManifestFolder implements Folder {
  readonly files: ManifestFile[] = [];
  readonly #root: string;
  /** By real path, so that a file is the same object however it is reached. */
  readonly #opened = new Map<string, ManifestFile>();
  readonly #texts = new Map<ManifestFile, EditableText>();
  /** The latest for each file. Planning asks again and again, and parsing is slow. */
  readonly #attempts = new Map<ManifestFile, Attempt>();
  readonly #passedOver: Skip[] = [];

  constructor(directory: string) {
    try {
      this.#root = realpathSync(directory);
      this.#scan(this.#root, false);
    } catch (error) {
      throw new SetupError(`Cannot read ${directory}: ${messageOf(error)}. Give the folder that holds the manifests.`);
    }
  }

  /** The files that were met so far and could not be used. */
  get skips(): Skip[] {
    const unreadable = [...this.#opened.values()].flatMap(({ path, unreadable: reason }) =>
      reason ? [{ subject: path, reason }] : [],
    );
    return [...unreadable, ...this.#passedOver].sort((a, b) => compareText(a.subject, b.subject));
  }

  open(kustomization: ManifestFile, reference: string): ManifestFile {
    const place = resolve(this.#root, dirname(kustomization.path), reference);
    const found = [...KUSTOMIZATION_NAMES.map((name) => join(place, name)), place].find(isFile);
    if (found) return this.#read(realpathSync(found));
    // A remote address may hold credentials, so it is not repeated.
    const isRemote = /[:@?\n]|^[\w-]+\.\w+\//.test(reference);
    const path = isRemote ? `a remote or inline entry of ${kustomization.path}` : this.#pathOf(place);
    const unreadable = isRemote ? 'only local files are read' : `${kustomization.path} names it, but it is missing`;
    return getOrCreate(this.#opened, path, () => ({ path, documents: [], unreadable }));
  }

  obstaclesTo(edits: readonly Edit[]): Map<Edit, string> {
    return new Map(this.#rewrite(edits).flatMap(({ obstacles }) => [...obstacles]));
  }

  /** For edits that have no obstacles. */
  revisionsFor(edits: readonly Edit[]): Revision[] {
    return this.#rewrite(edits).map(({ revision }) => revision);
  }

  #rewrite(edits: readonly Edit[]): Attempt[] {
    return [...groupBy(edits, ({ file }) => file)].map(([file, own]) => {
      const latest = this.#attempts.get(file);
      if (latest?.edits.length === own.length && latest.edits.every((edit, index) => edit === own[index]))
        return latest;

      const { bom = '', text: original = '' } = this.#texts.get(file) ?? {};
      const { text, obstacles } = checkedRewrite(file, original, own);
      const revision = { file: join(this.#root, file.path), before: bom + original, after: bom + text };
      const attempt = { edits: own, revision, obstacles };
      this.#attempts.set(file, attempt);
      return attempt;
    });
  }

  #scan(folder: string, inTemplates: boolean): void {
    const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => compareText(a.name, b.name));
    const isChart = entries.some(({ name }) => name === 'Chart.yaml');
    for (const entry of entries.filter(({ name }) => !IGNORED.includes(name))) {
      const place = join(folder, entry.name);
      if (entry.isDirectory()) this.#scan(place, inTemplates || (isChart && entry.name === 'templates'));
      else if (entry.isSymbolicLink()) this.#noteLink(place);
      else if (!entry.isFile() || !isManifestName(place)) continue;
      else if (inTemplates) this.#passedOver.push({ subject: this.#pathOf(place), reason: TEMPLATE });
      else this.files.push(this.#read(place));
    }
  }

  /** A link within the folder needs no following: its target is found anyway. */
  #noteLink(link: string): void {
    if (!existsSync(link) || !this.#isOutside(realpathSync(link))) return;
    if (isFile(link) && !isManifestName(link)) return;
    this.#passedOver.push({ subject: this.#pathOf(link), reason: 'it is a link that leaves the folder' });
  }

  #read(place: string): ManifestFile {
    return getOrCreate(this.#opened, place, () => {
      const path = this.#pathOf(place);
      const content = readText(place);
      if ('unreadable' in content) return { path, documents: [], ...content };
      const parsed = parseManifests(path, content.text);
      const file = { path, outside: this.#isOutside(place), ...parsed };
      this.#texts.set(file, content);
      return file;
    });
  }

  #pathOf(place: string): string {
    return relative(this.#root, place).replaceAll(sep, '/');
  }

  #isOutside(place: string): boolean {
    const path = this.#pathOf(place);
    return isAbsolute(path) || path.split('/').some((part) => part === '..' || IGNORED.includes(part));
  }
}

function isManifestName(place: string): boolean {
  return MANIFEST_NAME.test(place) || isKustomization(basename(place));
}

function isFile(place: string): boolean {
  return existsSync(place) && statSync(place).isFile();
}

function readText(place: string): EditableText | { unreadable: string } {
  try {
    if (statSync(place).size > MAX_FILE_BYTES) return { unreadable: `it is larger than ${MAX_FILE_BYTES / MIB} MiB` };
    const content = decodeForEditing(readFileSync(place));
    // Git takes UTF-16 for binary, so a diff of it could not be applied.
    return content?.encoding === 'utf8' ? content : { unreadable: 'it is not UTF-8 text. Save it in that encoding' };
  } catch (error) {
    return { unreadable: `it cannot be read (${messageOf(error)})` };
  }
}
