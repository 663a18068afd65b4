// Whether Helm must run. The release's own records say what it was made from, so that survives any restart.
import type { KubeObject } from '../../../platform/domain/kubernetes/objects.ts';
import { parseTime } from '../../../platform/domain/time.ts';
import { INPUTS_LABEL } from './names.ts';
import { failed, type TenantState } from './status.ts';

/** The Secret in which Helm keeps one revision. */
export type ReleaseRecord = KubeObject;

export type ReleaseStep =
  | { kind: 'current'; record: ReleaseRecord }
  /** A Helm may still be at work on it. */
  | { kind: 'wait'; status: string }
  | { kind: 'refuse'; message: string }
  /** `stuck` must be deleted first. */
  | { kind: 'upgrade'; revision: number; stuck?: ReleaseRecord };

export interface ReleaseSituation {
  release: string;
  records: readonly ReleaseRecord[];
  /** A digest of the chart and the values. */
  inputs: string;
  /** Seconds after which an unfinished revision counts as abandoned. */
  stuckAfter: number;
  now: number;
}

const UNFINISHED = ['pending-install', 'pending-upgrade', 'pending-rollback', 'uninstalling'];

export function releaseStep({ release, records, inputs, stuckAfter, now }: ReleaseSituation): ReleaseStep {
  const stray = strayRecord(release, records);
  if (stray) {
    const message = `The Secret ${stray.metadata.name} is labelled as a record of the Helm release, and is none. Delete it.`;
    return { kind: 'refuse', message };
  }
  const [latest, previous] = newestFirst(records);
  if (!latest) return { kind: 'upgrade', revision: 1 };

  const { labels = {}, creationTimestamp = '' } = latest.metadata;
  const { status = '' } = labels;
  if (UNFINISHED.includes(status)) {
    if (now - parseTime(creationTimestamp) < stuckAfter) return { kind: 'wait', status };
    return { kind: 'upgrade', revision: (previous ? revisionOf(previous) : 0) + 1, stuck: latest };
  }
  const isCurrent = status === 'deployed' && labels[INPUTS_LABEL] === inputsLabel(revisionOf(latest), inputs);
  return isCurrent ? { kind: 'current', record: latest } : { kind: 'upgrade', revision: revisionOf(latest) + 1 };
}

export function helmFailure(cause: string): TenantState {
  const advice = /updates to statefulset spec for fields other than/.test(cause)
    ? "The size and class of the control plane's volume cannot change. Put those values back. "
    : '';
  return failed('ProvisioningFailed', `${advice}Helm failed: ${cause}`);
}

/** Helm copies labels to later revisions. With the revision in it, the label does not vouch for an upgrade by hand. */
export function inputsLabel(revision: number, inputs: string): string {
  return `${revision}-${inputs}`;
}

export function revisionOf({ metadata }: ReleaseRecord): number {
  return Number(metadata.labels?.version);
}

export function lastDeployed(release: string, records: readonly ReleaseRecord[]): ReleaseRecord | undefined {
  return newestFirst(records).find(
    (record) => isRecordOf(release, record) && record.metadata.labels?.status === 'deployed',
  );
}

/**
 * Helm finds records by their labels, and acts on the objects that they list. vCluster copies a tenant's Secrets into
 * the same namespace, under other names.
 */
export function strayRecord(release: string, records: readonly ReleaseRecord[]): ReleaseRecord | undefined {
  return records.find((record) => !isRecordOf(release, record));
}

function isRecordOf(release: string, record: ReleaseRecord): boolean {
  return record.metadata.name === `sh.helm.release.v1.${release}.v${revisionOf(record)}`;
}

function newestFirst(records: readonly ReleaseRecord[]): ReleaseRecord[] {
  return records.toSorted((a, b) => revisionOf(b) - revisionOf(a));
}
