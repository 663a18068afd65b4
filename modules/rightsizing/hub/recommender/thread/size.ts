// The main thread's side of a run: it hands the work over, and answers the calls that come back.
import { setImmediate as yieldToOtherWork } from 'node:timers/promises';
import { MessageChannel } from 'node:worker_threads';
import pLimit from 'p-limit';
import { SourceError } from '../../../../../platform/domain/problem.ts';
import { messageOf } from '../../../../../platform/domain/text.ts';
import type { HistoryStore } from '../../../domain/sizing/history-store.ts';
import type { WorkloadResult } from '../../../domain/sizing/recommend.ts';
import type { SizedCluster } from '../../../shared/size-cluster.ts';
import type { StoreOrigin } from '../source.ts';
import type { Answer, Calls, FromThread, Order, RunCalls, SampleRecipe, StoreCalls, StoreRecipe } from './protocol.ts';
import { borrowWorker } from './shared-worker.ts';

export interface Work extends Pick<Order, 'request'>, Pick<RunCalls, 'prices' | 'inputs'> {
  origin: SampleRecipe | (StoreOrigin & { history: HistoryStore });
}

/** As `sizeCluster`. When it returns or throws, no call to the database is left under way. */
export async function sizeOnThread(
  { origin, request, prices, inputs }: Work,
  signal: AbortSignal,
): Promise<SizedCluster> {
  const workloads: WorkloadResult[] = [];
  const ended = new AbortController();
  const calls: Partial<Calls> = {
    ...('sample' in origin ? {} : storeCalls(origin, ended.signal)),
    prices,
    inputs,
    deliver: (some) => {
      workloads.push(...some);
      return Promise.resolve();
    },
  };
  const underWay = new Set<Promise<unknown>>();
  const { port1: port, port2: theirs } = new MessageChannel();
  try {
    const warnings = await new Promise<string[]>((resolve, reject) => {
      signal.throwIfAborted();
      const cancel = (): void => {
        reject(signal.reason as Error);
      };
      signal.addEventListener('abort', cancel, { signal: ended.signal });
      const { worker, release } = borrowWorker(reject);
      ended.signal.addEventListener('abort', release);

      const answer = async ({ id, name, args }: FromThread & { type: 'call' }): Promise<void> => {
        const result = await (calls[name] as (...args: unknown[]) => Promise<unknown>)(...args);
        port.postMessage({ id, result } satisfies Answer);
      };
      port.on('message', (message: FromThread) => {
        if (message.type === 'done') resolve(message.warnings);
        else if (message.type === 'failed') reject(errorIn(message));
        else {
          const call: Promise<unknown> = answer(message)
            .catch(reject)
            .finally(() => underWay.delete(call));
          underWay.add(call);
        }
      });
      const source = 'sample' in origin ? origin : recipeOf(origin);
      worker.postMessage({ port: theirs, source, request } satisfies Order, [theirs]);
    });
    return { workloads, warnings };
  } finally {
    port.removeAllListeners('message').close();
    ended.abort();
    await Promise.all(underWay);
  }
}

function errorIn({ error, isSourceError }: FromThread & { type: 'failed' }): Error {
  return isSourceError ? new SourceError(error.message) : error;
}

function recipeOf({ connection, allowed, cluster }: StoreOrigin): StoreRecipe {
  const { url, sign, basicAuth, headers, tls, timeout, concurrency, maxPoints, queryApiOnly, settingNames } =
    connection;
  const plain = { basicAuth, headers, tls, timeout, concurrency, maxPoints, queryApiOnly, settingNames };
  const signer = sign && { type: sign.type, cloud: sign.cloud, fix: sign.fix };
  return { connection: { ...plain, url: url.href, signer }, allowed, cluster };
}

function storeCalls(
  { client, connection, history }: StoreOrigin & { history: HistoryStore },
  ended: AbortSignal,
): StoreCalls {
  const turnEnds: (() => void)[] = [];
  const endTurn = (): void => turnEnds.pop()?.();
  const atTheEnd = new Promise<void>((resolve) => {
    ended.addEventListener('abort', () => {
      while (turnEnds.length > 0) endTurn();
      resolve();
    });
  });
  // One at a time, with room for requests in between: the embedded database works on this thread.
  const oneAtATime = pLimit(1);
  const withDatabase = <T>(work: () => Promise<T>): Promise<T> =>
    oneAtATime(async () => {
      await yieldToOtherWork();
      ended.throwIfAborted();
      return work();
    });
  return {
    load: (address, pods) => withDatabase(() => history.load(address, pods)),
    save: (address, parts) => withDatabase(() => history.save(address, parts)),
    takeTurn: async () => {
      const granted = new Promise<void>((grant) => {
        void client.inTurn(() => {
          grant();
          return ended.aborted ? undefined : new Promise<void>((end) => turnEnds.push(end));
        });
      });
      await Promise.race([granted, atTheEnd]);
      return connection.bearerToken?.();
    },
    endTurn: () => {
      endTurn();
      return Promise.resolve();
    },
    sign: async (message) => {
      try {
        return { headers: (await connection.sign?.sign({ ...message, url: new URL(message.url) })) ?? {} };
      } catch (error) {
        return { error: messageOf(error) };
      }
    },
  };
}
