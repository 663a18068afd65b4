import { LabKind, type LabImportResult, type ReportOutcome } from '../../../../generated/models.ts';
import { indented } from '../../../../platform/cli/output.ts';
import { plainTable } from '../../../../platform/cli/table.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import { DAY, parseTime } from '../../../../platform/domain/time.ts';
import { stopsImport } from '../../domain/cluster/reports.ts';
import type { FoundLab } from './read-lab.ts';

const SOON_DAYS = 30;

const COLUMNS: [title: string, result: ReportOutcome['result']][] = [
  ['new', 'created'],
  ['updated', 'updated'],
  ['unchanged', 'unchanged'],
  ['ended', 'removed'],
  ['refused', 'refused'],
];

interface Import {
  namespace: string;
  lab: FoundLab;
  result: LabImportResult;
  now: number;
}

export function summaryOf(done: Import): string[] {
  const { namespace, result } = done;
  const { outcomes, imported } = result;
  const count = (kind: LabKind, wanted: string): string =>
    String(outcomes.filter((one) => one.kind === kind && one.result === wanted).length);
  const table = plainTable(
    [{ title: 'kind' }, ...COLUMNS.map(([title]) => ({ title, align: 'right' as const }))],
    LabKind.map((kind) => [kind, ...COLUMNS.map(([, wanted]) => count(kind, wanted))]),
  );
  const refusals = outcomes
    .filter((one) => one.result === 'refused')
    .map(({ kind, name, message = '' }) => `${kind}/${name}: ${message}`);
  return [
    imported ? `Imported the namespace ${namespace}.` : `An import of ${namespace} would do this. Nothing has changed.`,
    '',
    table,
    ...section(stopsImport(outcomes) ? 'Refused:' : 'Left out:', refusals),
    ...section('Tokens:', tokenNotes(done)),
    ...section('What remains:', stopsImport(outcomes) ? [] : steps(done).map((step, index) => `${index + 1}. ${step}`)),
  ];
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? ['', title, ...indented(lines)] : [];
}

function tokenNotes({ lab, now }: Import): string[] {
  const holders = lab.items.flatMap((item) => {
    if (item.list !== 'clients' && item.list !== 'exporters') return [];
    const { metadata, token } = item.value;
    const left = token?.expiresAt ? parseTime(token.expiresAt) - now : Infinity;
    return [{ name: `${item.list}/${metadata.name}`, left: token && left }];
  });
  const note = (text: string, applies: (left: number | undefined) => boolean): string[] => {
    const names = holders.filter(({ left }) => applies(left)).map(({ name }) => name);
    return names.length > 0 ? [`${text}: ${listSome(names, 20)}.`] : [];
  };
  const valid = holders.filter(({ left = 0 }) => left > 0).length;
  if (holders.length === 0) return [];
  return [
    `${valid} of ${holders.length} are valid and keep working, unless the hub has replaced them.`,
    ...note('No Secret with a token, so these need new config files', (left) => left === undefined),
    ...note('Expired, so these need new config files', (left = Infinity) => left <= 0),
    ...note(`Expiring within ${SOON_DAYS} days`, (left = 0) => left > 0 && left < SOON_DAYS * DAY),
  ];
}

function steps({ namespace, lab, result }: Import): string[] {
  const endpoints = lab.endpoints.length > 0 ? listSome(lab.endpoints) : "the old controller's endpoint";
  const own = result.endpoint ? `It now advertises ${result.endpoint}.` : 'Its gRPC listener is off.';
  const isAdvertised = lab.endpoints.length === 1 && lab.endpoints[0] === result.endpoint;
  return [
    "Give the hub the old controller's certificate, with --grpc-tls-cert and --grpc-tls-key.",
    ...(isAdvertised ? [] : [`Start the hub with --grpc-advertise set to ${endpoints}. ${own}`]),
    `Stop the old controller, then run this ${result.imported ? 'again' : 'without --dry-run'} to take over its last changes.`,
    `Make ${endpoints} lead to the hub.`,
    ...(result.cluster ? [] : [`To go on using kubectl, bind ${namespace} to a cluster and run the agent there.`]),
  ];
}
