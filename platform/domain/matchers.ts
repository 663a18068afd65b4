// Label matchers are the only PromQL that users write. They are parsed and printed again, so they stay matchers.
import type { MetricsBinding } from '../../generated/models.ts';

export interface Matcher {
  label: string;
  operator: '=' | '!=' | '=~' | '!~';
  value: string;
}

/** Picks one cluster's series out of a store. An empty label is for a store that holds nothing else. */
export type ClusterSelector = Pick<MetricsBinding, 'clusterLabel' | 'clusterLabelValue' | 'extraMatchers' | 'jobNames'>;

export const MATCHER_EXAMPLE = 'region="eu-west-1"';

const MATCHER = /^\s*([a-zA-Z_]\w*)\s*(=~|!~|!=|=)\s*("(?:[^"\\]|\\.)*")\s*$/;

export function parseMatcher(text: string): Matcher | undefined {
  const [, label, operator, quoted = ''] = MATCHER.exec(text) ?? [];
  if (!label || isReservedLabel(label)) return undefined;
  try {
    return { label, operator: operator as Matcher['operator'], value: JSON.parse(quoted) as string };
  } catch {
    return undefined;
  }
}

export function isReservedLabel(label: string): boolean {
  return label === '__name__';
}

export function formatMatcher({ label, operator, value }: Matcher): string {
  // Every escape that JSON writes means the same in PromQL.
  return `${label}${operator}${JSON.stringify(value)}`;
}

export function matchersOf({ clusterLabel, clusterLabelValue = '', extraMatchers = [] }: ClusterSelector): Matcher[] {
  const extra = extraMatchers.map((text) => {
    const matcher = parseMatcher(text);
    if (!matcher) throw new Error(`Not a label matcher: ${text}`);
    return matcher;
  });
  return clusterLabel ? [{ label: clusterLabel, operator: '=', value: clusterLabelValue }, ...extra] : extra;
}

export function escapeRegex(text: string): string {
  return text.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&');
}

export const DEFAULT_CLUSTER_LABEL = 'cluster';
