import { LONE_CR, parseDocuments, type Content } from '../../../../platform/adapters/yaml/parse.ts';
import { isMapping, listAt } from '../../../../platform/domain/json-data.ts';
import { isKustomization } from '../../domain/patching/manifests.ts';
import { KINDS } from '../../domain/patching/rendered.ts';

/** A syntax tree takes a hundred times the memory of its text. So a large file gets one only if it may matter. */
const LARGE = 2 ** 18;
const SIZING_KIND = new RegExp(
  String.raw`\bkind["']?\s*:\s*["']?(?:${KINDS.join('|')}|ConfigMap|Kustomization)\b|^(?:resources|bases):`,
  'm',
);

export function parseManifests(path: string, text: string): Content {
  if (text.length > LARGE && !SIZING_KIND.test(text) && !LONE_CR.test(text)) return { documents: [] };
  const content = parseDocuments(text);
  if (isKustomization(path)) unpackPatches(content.documents[0]);
  return content;
}

function unpackPatches(kustomization: unknown): void {
  for (const entry of [...listAt(kustomization, 'patches'), ...listAt(kustomization, 'patchesJson6902')]) {
    if (isMapping(entry) && typeof entry.patch === 'string') entry.patch = parseDocuments(entry.patch).documents;
  }
  const entries = listAt(kustomization, 'patchesStrategicMerge');
  for (const [index, entry] of entries.entries()) {
    if (typeof entry === 'string' && /[\n{]/.test(entry)) entries[index] = parseDocuments(entry).documents;
  }
}
