import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { KubeError, type KubeClient } from '../../../../platform/adapters/kubernetes/client.ts';
import { connect } from '../../../../platform/adapters/kubernetes/connect.ts';
import { monotonicNow } from '../../../../platform/adapters/waiting.ts';
import { UsageError } from '../../../../platform/cli/arguments.ts';
import { printable } from '../../../../platform/cli/terminal.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { countOf } from '../../../../platform/domain/text.ts';
import { workloadKey } from '../../../../platform/domain/workload.ts';
import { describeSteps } from '../../domain/applying/events.ts';
import { workloadOfRecord, type RecordObject } from '../../domain/applying/objects.ts';
import { MOST_CHANGES_KEPT, stateOf } from '../../domain/applying/state.ts';
import { changesToUndo } from '../../domain/applying/undo.ts';
import { parseWorkloadName, selectRecords, type UndoFlags } from './selection.ts';
import { advanceUndo, beginUndo, resume, type Undone } from './steps.ts';

const POLL_MS = 500;
const AT_ONCE = 4;

export async function runUndo(workload: string | undefined, flags: UndoFlags): Promise<void> {
  if (workload === undefined && flags.since === undefined && !flags.resume)
    throw new UsageError('Name a workload, or give a time with --since.');
  const wanted = workload === undefined ? undefined : parseWorkloadName(workload);
  const connection = await connect(flags);
  const { client } = connection;
  try {
    const records = await selectRecords(connection, wanted, flags);
    if (records.length === 0) say(flags.resume ? 'No workload is stopped.' : 'Nothing was changed since then.');
    else await (flags.resume ? resumeAll(client, records, flags) : undoAll(client, records, flags));
  } catch (error) {
    if (!(error instanceof KubeError)) throw error;
    throw new SetupError(`The cluster ${error.status === 0 ? 'cannot be reached' : 'refused'}: ${error.message}`);
  } finally {
    client.close();
  }
}

async function resumeAll(client: KubeClient, records: readonly RecordObject[], { dryRun }: UndoFlags): Promise<void> {
  for (const record of records) {
    if (!dryRun) await resume(client, record);
    const outcome = dryRun ? 'would be resumed' : 'the agent may change it again';
    say(`${nameOf(record)}: ${record.status?.undoneAt ? outcome : 'was not stopped'}.`);
  }
}

/** Every workload is stopped before any is waited for, and one that fails does not keep the others from going back. */
async function undoAll(client: KubeClient, records: readonly RecordObject[], flags: UndoFlags): Promise<void> {
  const obstacles = new Map<RecordObject, string>();
  const forEach = async (
    all: readonly RecordObject[],
    work: (record: RecordObject) => Promise<unknown>,
  ): Promise<RecordObject[]> => {
    const pending = await pLimit(AT_ONCE).map(all, async (record) => {
      obstacles.delete(record);
      try {
        return (await work(record)) ? [record] : [];
      } catch (error) {
        if (!(error instanceof KubeError)) throw error;
        obstacles.set(record, error.message);
        return [];
      }
    });
    return pending.flat();
  };

  let pending = await forEach(records, async (record) => {
    const undone = await beginUndo(client, record, flags);
    say(`${nameOf(record)}: ${undone ? describe(undone, record, flags) : 'it no longer exists.'}`);
    return undone;
  });
  if (flags.dryRun) pending = [];
  const deadline = monotonicNow() + flags.timeout;
  while (pending.length > 0) {
    pending = await forEach(pending, async (record) => {
      const obstacle = await advanceUndo(client, record);
      if (obstacle) obstacles.set(record, obstacle);
      return obstacle;
    });
    if (pending.length === 0 || monotonicNow() >= deadline) break;
    await sleep(POLL_MS);
  }

  if (obstacles.size > 0) {
    const lines = [...obstacles].map(([record, obstacle]) => `  ${nameOf(record)}: ${obstacle}`);
    throw new SetupError(
      [`Not finished for ${countOf(obstacles.size, 'workload')}. Run the same command again to go on.`, ...lines].join(
        '\n',
      ),
    );
  }
  if (flags.dryRun) say('Nothing was changed, because of --dry-run.');
  else
    say(
      `Done. The agent starts no change ${records.length === 1 ? 'there' : 'in these'} until you run \`allot undo --resume\`.`,
    );
}

function describe({ steps, target, leftAlone }: Undone, { status }: RecordObject, { since }: UndoFlags): string {
  const state = stateOf(status);
  const reachesPastRecord = changesToUndo(state, since).length === MOST_CHANGES_KEPT;
  const earlier = state.changes.length > 0 ? ' Use --since for earlier ones.' : '';
  const nothing = state.changedAt ? `its latest change is no longer in force.${earlier}` : 'no change to take back.';
  return [
    steps.length > 0 ? `${describeSteps(steps)}.` : nothing,
    ...(target ? [`The target of the HPA ${target.name} goes from ${target.from} % to ${target.to} %.`] : []),
    ...leftAlone,
    ...(reachesPastRecord ? [`Only the latest ${MOST_CHANGES_KEPT} changes are on record.`] : []),
  ].join(' ');
}

function nameOf(record: RecordObject): string {
  return workloadKey(workloadOfRecord(record));
}

function say(line: string): void {
  process.stdout.write(`${printable(line)}\n`);
}
