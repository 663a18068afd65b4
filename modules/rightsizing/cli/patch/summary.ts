import { groupBy } from '../../../../platform/domain/collections.ts';
import type { Change } from '../../domain/patching/proposals.ts';
import { countOf, listSome } from '../../../../platform/domain/text.ts';
import type { Patch } from './patch-folder.ts';
import { plainTable } from '../../../../platform/cli/table.ts';
import { printable } from '../../../../platform/cli/terminal.ts';

const COLUMNS = ['File', 'Workload', 'Container', 'Value', 'Change'].map((title) => ({ title }));
/** A repository often holds a small part of a cluster. */
const MOST_UNMATCHED_IN_A_NAMESPACE = 20;
const NOTHING_MATCHED =
  'Nothing matched: no recommendation has a manifest here. Check the folder, --cluster and --namespace. ' +
  'Helm charts and HelmReleases are not read.';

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
