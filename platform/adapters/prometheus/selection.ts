// Which series a query asks for, and how to ask for fewer at a time.
import { escapeRegex, formatMatcher, type Matcher } from '../../domain/matchers.ts';
import { inEitherCase } from './letter-case.ts';
import type { Labels } from './replies.ts';

/** Pod names end in a hash or an ordinal, so their last character divides any set of pods evenly enough. */
const ANY_POD_ENDING = [
  '',
  '.*[^a-z0-9]',
  ...'abcdefghijklmnopqrstuvwxyz0123456789'.split('').map((last) => `.*${last}`),
];

/** An absent list allows everything. The entries of a list never match the same series. */
export interface Selection {
  cluster: readonly Matcher[];
  namespaces?: readonly string[];
  podPrefixes?: readonly string[];
  podEndings?: readonly string[];
}

/** Two selections that together match the same series. All series of one pod stay in one half. */
export function halve(selection: Selection): [Selection, Selection] | undefined {
  const lists = { podEndings: ANY_POD_ENDING, ...selection };
  const { namespaces = [], podPrefixes = [] } = selection;
  const longer = namespaces.length >= podPrefixes.length ? 'namespaces' : 'podPrefixes';
  const key = (lists[longer]?.length ?? 0) > 1 ? longer : 'podEndings';
  const entries = lists[key] ?? [];
  if (entries.length < 2) return undefined;
  const middle = Math.ceil(entries.length / 2);
  return [
    { ...selection, [key]: entries.slice(0, middle) },
    { ...selection, [key]: entries.slice(middle) },
  ];
}

/** A short way to ask for at least these pods: one prefix for each group. It narrows a query and proves no membership. */
export function prefixesOf(groups: Iterable<readonly string[]>): string[] {
  const disjoint: string[] = [];
  for (const prefix of [...groups].map(commonPrefix).sort()) {
    const previous = disjoint.at(-1);
    if (previous === undefined || !prefix.startsWith(previous)) disjoint.push(prefix);
  }
  return disjoint;
}

function commonPrefix(names: readonly string[]): string {
  let prefix = names[0] ?? '';
  for (const name of names) while (!name.startsWith(prefix)) prefix = prefix.slice(0, -1);
  return prefix;
}

/** A series selector for one or several metrics. */
export function select(metrics: string | readonly string[], selection: Selection, ...extra: string[]): string {
  return selector(metrics, [...matchersFor(selection, ''), ...extra.map(inEitherCase)]);
}

/**
 * For exporters that describe other pods, such as kube-state-metrics. Unless they are scraped with `honor_labels`,
 * `namespace` and `pod` name the exporter, and the labels of interest become `exported_namespace` and `exported_pod`.
 */
export function selectDescribed(
  metrics: string | readonly string[],
  selection: Selection,
  ...extra: string[]
): string[] {
  return [
    selector(metrics, [...matchersFor(selection, ''), 'exported_namespace=""', ...extra.map(inEitherCase)]),
    selector(metrics, [...matchersFor(selection, 'exported_'), 'exported_namespace!=""', ...extra.map(inEitherCase)]),
  ];
}

/** Reads a label of a series from `selectDescribed` or `select`. */
export function subject(labels: Labels, label: 'namespace' | 'pod' | 'container' | 'node'): string {
  return labels[`exported_${label}`] ?? labels[label] ?? '';
}

export function seriesKey(labels: Labels): string {
  let key = '';
  for (const name of Object.keys(labels).sort()) key += `${name}=${labels[name]?.length ?? 0}:${labels[name] ?? ''}`;
  return key;
}

function matchersFor({ cluster, namespaces, podPrefixes, podEndings }: Selection, labelPrefix: string): string[] {
  const anyOf = (label: string, patterns: readonly string[] | undefined): Matcher[] =>
    patterns ? [{ label: labelPrefix + label, operator: '=~', value: patterns.join('|') }] : [];
  return [
    ...cluster,
    ...anyOf('namespace', namespaces?.map(escapeRegex)),
    ...anyOf(
      'pod',
      podPrefixes?.map((prefix) => `${escapeRegex(prefix)}.*`),
    ),
    ...anyOf('pod', podEndings),
  ].map(formatMatcher);
}

function selector(metrics: string | readonly string[], matchers: string[]): string {
  if (typeof metrics === 'string') return `${metrics}{${matchers.join(',')}}`;
  return `{${[`__name__=~"${metrics.join('|')}"`, ...matchers].join(',')}}`;
}

export function podKey(labels: Labels): string {
  return `${subject(labels, 'namespace')}/${subject(labels, 'pod')}`;
}

/** Without a namespace, the whole cluster. */
export interface Shard {
  namespace?: string;
  podPrefix?: string;
}
