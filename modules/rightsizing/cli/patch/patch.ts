// Works out a patch of a folder, and shows it as a summary or a diff.
import { realpathSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { Revision } from '../../../../platform/adapters/yaml/write.ts';
import { plainTable } from '../../../../platform/cli/table.ts';
import { printable } from '../../../../platform/cli/terminal.ts';
import { groupBy } from '../../../../platform/domain/collections.ts';
import { countOf, listSome } from '../../../../platform/domain/text.ts';
import { ManifestFolder } from '../../adapters/manifests/folder.ts';
import type { Advice } from '../../domain/patching/advice.ts';
import { planPatch, type Plan, type PlanOptions } from '../../domain/patching/plan.ts';
import type { Change } from '../../domain/patching/proposals.ts';

export interface Patch extends Plan {
  revisions: Revision[];
}

/** A repository often holds a small part of a cluster. */
const MOST_UNMATCHED_IN_A_NAMESPACE = 20;
const NOTHING_MATCHED =
  'Nothing matched: no recommendation has a manifest here. Check the folder, --cluster and --namespace. ' +
  'Helm charts and HelmReleases are not read.';

/** Works out the new text of each file, and writes nothing. */
export function preparePatch(directory: string, advice: readonly Advice[], options: PlanOptions): Patch {
  const folder = new ManifestFolder(directory);
  const plan = planPatch(folder, advice, options);
  const revisions = folder.revisionsFor(plan.changes.map(({ edit }) => edit));
  return { ...plan, skips: [...plan.skips, ...folder.skips], revisions };
}

const COLUMNS = ['File', 'Workload', 'Container', 'Value', 'Change'].map((title) => ({ title }));
export function toSummary({ changes, skips, matched, unmatched, revisions }: Patch, written: boolean): string {
  const withoutManifest = [...groupBy(unmatched, ({ namespace }) => namespace)].map(([namespace, workloads]) => {
    const names = workloads.map(({ kind, name }) => `${kind}/${name}`);
    return `${namespace}: ${listSome(names, MOST_UNMATCHED_IN_A_NAMESPACE)}`;
  });
  const leftAlone = skips.map(({ subject, reason }) => `${subject}: ${reason}.`);
  const count = `${countOf(changes.length, 'value')} in ${countOf(revisions.length, 'file')}`;
  const outcome = changes.length === 0 ? 'Nothing to change.' : `${written ? 'Changed' : 'Would change'} ${count}.`;
  const sections = [
    changes.length > 0 && plainTable(COLUMNS, changes.map(rowOf)),
    section('Left alone:', leftAlone),
    section('Recommendations without a manifest:', withoutManifest),
    matched === 0 ? NOTHING_MATCHED : `Matched ${countOf(matched, 'workload')}. ${outcome}`,
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}

function rowOf({ edit, workload, object, container, field, from = 'none', to = 'none' }: Change): string[] {
  return container === undefined
    ? [edit.file.path, workload, '', `HPA ${object.name}`, `${from}% → ${to}%`]
    : [edit.file.path, workload, container, field, `${from} → ${to}`];
}

function section(title: string, lines: string[]): string | false {
  return lines.length > 0 && [title, ...lines.map((line) => `  ${printable(line)}`)].join('\n');
}

/** For `git apply` in the working directory, or in `directory` when that is not below it. */
export function toDiff(revisions: readonly Revision[], directory: string): string {
  const folder = realpathSync(directory);
  const way = relative(process.cwd(), folder);
  const base = isAbsolute(way) || way.split(sep)[0] === '..' ? folder : process.cwd();
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  return revisions
    .map(({ file, before, after }) => {
      const path = relative(base, file).replaceAll(sep, '/');
      return createTwoFilesPatch(`a/${path}`, `b/${path}`, before, after, undefined, undefined, options);
    })
    .join('');
}
