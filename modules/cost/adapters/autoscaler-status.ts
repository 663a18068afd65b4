// The status that the Cluster Autoscaler keeps in a ConfigMap: YAML since 1.30, and before that text for people.
import { parse } from 'yaml';
import { formatTime } from '../../../platform/domain/time.ts';
import type { NodeGroup } from '../domain/capacity/pools.ts';
import type { ClusterAutoscalerStatus } from '../domain/capacity/report.ts';

/** RFC 3339, or as Go prints a time: `2026-01-31 12:00:00.123 +0000 UTC m=+12.3`. */
const TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(?:\.\d+)? ?(Z|[+-]\d\d:?\d\d)/;

/** What cannot be read is left out. */
export function parseAutoscalerStatus(text: string): ClusterAutoscalerStatus {
  return /^Cluster-wide:/m.test(text) ? fromText(text) : fromYaml(text);
}

function fromText(text: string): ClusterAutoscalerStatus {
  const [clusterWide = '', ...groups] = text.split(/^ *Name: */m);
  return {
    status: /Health: +(\w+)/.exec(clusterWide)?.[1],
    scaleDown: /ScaleDown: +(\w+)/.exec(clusterWide)?.[1],
    lastProbeTime: timeOf(/LastProbeTime: +(.*)/.exec(clusterWide)?.[1]),
    nodeGroups: groups.flatMap((group) => {
      const [, minSize, maxSize] = /minSize=(\d+), maxSize=(\d+)/.exec(group) ?? [];
      return nodeGroup(/^\S+/.exec(group)?.[0], minSize, maxSize);
    }),
  };
}

function fromYaml(text: string): ClusterAutoscalerStatus {
  const document = parseOrNothing(text);
  const groups = at(document, 'nodeGroups');
  return {
    status: textAt(document, 'clusterWide', 'health', 'status'),
    scaleDown: textAt(document, 'clusterWide', 'scaleDown', 'status'),
    lastProbeTime: timeOf(textAt(document, 'clusterWide', 'health', 'lastProbeTime')),
    nodeGroups: (Array.isArray(groups) ? groups : []).flatMap((group) =>
      nodeGroup(textAt(group, 'name'), textAt(group, 'health', 'minSize'), textAt(group, 'health', 'maxSize')),
    ),
  };
}

function nodeGroup(name: string | undefined, minSize = '', maxSize = ''): NodeGroup[] {
  const count = (text: string): number => (/^\d{1,9}$/.test(text) ? Number(text) : 0);
  return name ? [{ name, minSize: count(minSize), maxSize: count(maxSize) }] : [];
}

function timeOf(text = ''): string | undefined {
  const [, date = '', time = '', zone = ''] = TIME.exec(text) ?? [];
  const seconds = Date.parse(`${date}T${time}${zone}`) / 1000;
  // Go's zero time, in the year 1, means never.
  return seconds > 0 ? formatTime(seconds) : undefined;
}

function parseOrNothing(text: string): unknown {
  try {
    // The failsafe schema reads every value as text.
    return parse(text, { schema: 'failsafe', logLevel: 'error' });
  } catch {
    return undefined;
  }
}

function at(value: unknown, ...path: string[]): unknown {
  return path.reduce((parent, key) => (parent as Record<string, unknown> | null | undefined)?.[key], value);
}

function textAt(value: unknown, ...path: string[]): string | undefined {
  const found = at(value, ...path);
  return typeof found === 'string' ? found : undefined;
}
