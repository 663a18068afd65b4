// Takes changes back with nothing but the API server. A running agent sees the same record and helps.
import { setTimeout as sleep } from 'node:timers/promises';
import { hasStatus, type KubeClient } from '../../../../platform/adapters/kubernetes/client.ts';
import { ifUnchanged } from '../../../../platform/adapters/kubernetes/json-patch.ts';
import { isSameJson } from '../../../../platform/domain/kubernetes/json.ts';
import { toSeconds } from '../../../../platform/domain/time.ts';
import { RECORDS } from '../../adapters/custom-resources.ts';
import type { RecordObject } from '../../domain/applying/objects.ts';
import { Pass } from '../../domain/applying/pass.ts';
import { continueRestore } from '../../domain/applying/restore.ts';
import type { Reversal } from '../../domain/applying/rollback.ts';
import type { Target } from '../../domain/applying/situation.ts';
import { stateOf, statusOf, type State } from '../../domain/applying/state.ts';
import { resumed, undo } from '../../domain/applying/undo.ts';
import { perform } from '../../shared/perform.ts';
import { readTarget } from './read-target.ts';

const TRIES = 20;

export interface Undone extends Reversal {
  /** What others have changed since, and therefore stays. */
  leftAlone: string[];
}

/** Stops further changes and records the way back. Undefined when the workload is gone. */
export async function beginUndo(
  client: KubeClient,
  record: RecordObject,
  options: { since?: number; dryRun?: boolean },
): Promise<Undone | undefined> {
  return withLatest(client, record, async (latest, target) => {
    const before = stateOf(latest.status);
    const { pass, reversal } = undo(target, before, options.since);
    if (!options.dryRun) await saveState(client, latest, pass.state);
    const noticed = pass.state.outbox.filter(
      ({ id, reason }) => reason === 'ChangedByOthers' && !before.outbox.some((old) => old.id === id),
    );
    return { ...reversal, leftAlone: noticed.flatMap(({ message }) => message ?? []) };
  });
}

/** One step on the way back. Returns what is still in the way, or undefined when the earlier values are in force. */
export async function advanceUndo(client: KubeClient, record: RecordObject): Promise<string | undefined> {
  return withLatest(client, record, async (latest, target) => {
    const pass = new Pass(target, stateOf(latest.status));
    continueRestore(pass);
    const failure = await perform({ client }, pass);
    await saveState(client, latest, pass.state);
    return pass.state.restore && (failure?.message ?? 'Some pods do not have the earlier values yet.');
  });
}

export async function resume(client: KubeClient, record: RecordObject): Promise<void> {
  await withLatest(client, record, (latest) => saveState(client, latest, resumed(stateOf(latest.status))));
}

/** The agent writes the same objects, so a conflict means looking again. */
async function withLatest<T>(
  client: KubeClient,
  { metadata }: RecordObject,
  work: (latest: RecordObject, target: Target) => Promise<T>,
): Promise<T | undefined> {
  for (let tries = 1; ; tries++) {
    try {
      const latest = await client.get(RECORDS, metadata);
      const target = latest && (await readTarget(client, latest, toSeconds(new Date())));
      return latest && target && (await work(latest, target));
    } catch (error) {
      if (!hasStatus(error, 404, 409) || tries === TRIES) throw error;
      await sleep(tries * 20);
    }
  }
}

async function saveState(client: KubeClient, { metadata, status }: RecordObject, state: State): Promise<void> {
  if (isSameJson(status ?? {}, statusOf(state))) return;
  const body = [ifUnchanged(metadata), { op: 'add', path: '/status', value: statusOf(state) }];
  await client.patch(RECORDS, metadata, { type: 'json', subresource: 'status', body });
}
