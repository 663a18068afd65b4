// The entry point of the thread. It queries the store, parses the replies, packs the history and computes.
import { parentPort, type MessagePort } from 'node:worker_threads';
import { Destinations } from '../../../../../platform/adapters/outbound/destinations.ts';
import { PrometheusClient } from '../../../../../platform/adapters/prometheus/client.ts';
import type { Signer } from '../../../../../platform/adapters/prometheus/connection.ts';
import { inBatches } from '../../../../../platform/domain/collections.ts';
import { SourceError } from '../../../../../platform/domain/problem.ts';
import { messageOf } from '../../../../../platform/domain/text.ts';
import { PrometheusSource } from '../../../adapters/prometheus/source.ts';
import { openSample } from '../../../adapters/sample/source.ts';
import { withRepricing } from '../../../domain/pricing/rates.ts';
import type { UsageSource } from '../../../domain/sizing/usage-source.ts';
import { sizeCluster } from '../../../shared/size-cluster.ts';
import type { Answer, Calls, FromThread, Order, StoreRecipe } from './protocol.ts';

/** The main thread takes about a millisecond to receive this many. */
const WORKLOADS_PER_MESSAGE = 25;

type Call = <Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>) => ReturnType<Calls[Name]>;

parentPort?.on('message', (order: Order) => {
  void carryOut(order).then((outcome) => {
    order.port.postMessage(outcome);
  });
});

async function carryOut(order: Order): Promise<FromThread> {
  const cancel = new AbortController();
  order.port.once('close', () => {
    cancel.abort();
  });
  const call = callsOver(order.port, cancel.signal);
  try {
    const source = withRepricing(open(order, call, cancel.signal), (found) => call('prices', found));
    const { workloads, warnings } = await sizeCluster(source, {
      ...order.request,
      inputs: (all) => call('inputs', all),
    });
    for (const some of inBatches(workloads, WORKLOADS_PER_MESSAGE)) await call('deliver', some);
    return { type: 'done', warnings };
  } catch (thrown) {
    // A copy of a subclass, or of an error with a cause, may not be possible.
    const error = Object.assign(new Error(messageOf(thrown)), thrown instanceof Error && { stack: thrown.stack });
    return { type: 'failed', error, isSourceError: thrown instanceof SourceError };
  }
}

function callsOver(port: MessagePort, cancelled: AbortSignal): Call {
  const waiting = new Map<number, { resolve: (result: unknown) => void; reject: (error: unknown) => void }>();
  let lastId = 0;
  port.on('message', ({ id, result }: Answer) => {
    waiting.get(id)?.resolve(result);
    waiting.delete(id);
  });
  cancelled.addEventListener('abort', () => {
    for (const { reject } of waiting.values()) reject(cancelled.reason);
  });
  const call = (name: keyof Calls, ...args: unknown[]): Promise<unknown> =>
    new Promise((resolve, reject) => {
      cancelled.throwIfAborted();
      waiting.set(++lastId, { resolve, reject });
      port.postMessage({ type: 'call', id: lastId, name, args } satisfies FromThread);
    });
  return call as Call;
}

function open({ source }: Order, call: Call, cancelled: AbortSignal): UsageSource {
  if ('sample' in source) return openSample(source.sample, source.registeredAt);
  return new PrometheusSource(new TurnTakingClient(source, call), source.cluster, cancelled, {
    load: (...args) => call('load', ...args),
    save: (...args) => call('save', ...args),
  });
}

/** Its queries count against the same limit as those of the main thread. */
class TurnTakingClient extends PrometheusClient {
  readonly #call: Call;
  readonly #latest: { token?: string };

  constructor({ connection: { url, signer, ...options }, allowed }: StoreRecipe, call: Call) {
    const latest: { token?: string } = {};
    const sign: Signer['sign'] = async ({ url: to, method, headers, body }) => {
      const signed = await call('sign', { url: to.href, method, headers, body });
      if ('error' in signed) throw new Error(signed.error);
      return signed.headers;
    };
    super(
      { ...options, url: new URL(url), bearerToken: () => latest.token ?? '', sign: signer && { ...signer, sign } },
      new Destinations(allowed),
    );
    this.#call = call;
    this.#latest = latest;
  }

  override query(...args: Parameters<PrometheusClient['query']>): ReturnType<PrometheusClient['query']> {
    return this.#duringTurn(() => super.query(...args));
  }

  override call(...args: Parameters<PrometheusClient['call']>): ReturnType<PrometheusClient['call']> {
    return this.#duringTurn(() => super.call(...args));
  }

  async #duringTurn<T>(send: () => Promise<T>): Promise<T> {
    this.#latest.token = await this.#call('takeTurn');
    try {
      return await send();
    } finally {
      await this.#call('endTurn');
    }
  }
}
