// Takes changes back with nothing but the API server. A running agent sees the same record and helps.
import { setTimeout as sleep } from 'node:timers/promises';
import { hasStatus, type KubeClient } from '../../../../platform/adapters/kubernetes/client.ts';
import { ifUnchanged } from '../../../../platform/adapters/kubernetes/json-patch.ts';
import { isSameJson } from '../../../../platform/domain/kubernetes/json.ts';
import { toSeconds } from '../../../../platform/domain/time.ts';
import { RECORDS } from '../../adapters/custom-resources.ts';
import { inEachGroup } from '../../domain/applying/node-groups.ts';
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
    const reversal: Reversal = { steps: [] };
    const after = await inEachGroup({ target, state: before }, (part) => {
      const undone = undo(part.target, part.state, options.since);
      reversal.steps.push(...undone.reversal.steps);
      reversal.target ??= undone.reversal.target;
      return undone.pass;
    });
    if (!options.dryRun) await saveState(client, latest, after);
    const noticed = after.outbox.filter(
      ({ id, reason }) => reason === 'ChangedByOthers' && !before.outbox.some((old) => old.id === id),
    );
    return { ...reversal, leftAlone: noticed.flatMap(({ message }) => message ?? []) };
  });
}

/** One step on the way back. Returns what is still in the way, or undefined when the earlier values are in force. */
export async function advanceUndo(client: KubeClient, record: RecordObject): Promise<string | undefined> {
  return withLatest(client, record, async (latest, target) => {
    let obstacle: string | undefined;
    const after = await inEachGroup({ target, state: stateOf(latest.status) }, async (part) => {
      const pass = new Pass(part.target, part.state);
      continueRestore(pass);
      const failure = await perform({ client }, pass);
      obstacle ??= pass.state.restore && (failure?.message ?? 'Some pods do not have the earlier values yet.');
      return pass;
    });
    await saveState(client, latest, after);
    return obstacle;
  });
}

export async function resume(client: KubeClient, record: RecordObject): Promise<void> {
  await withLatest(client, record, async (latest, target) => {
    const whole = { target, state: stateOf(latest.status) };
    await saveState(client, latest, await inEachGroup(whole, (part) => new Pass(part.target, resumed(part.state))));
  });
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
