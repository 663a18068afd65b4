// Binds the RPCs of proto/ to their handlers. Each call is authenticated, then decoded, and logged when it ends.
import { randomUUID } from 'node:crypto';
import { once, setMaxListeners } from 'node:events';
import type { Duplex } from 'node:stream';
import { BinaryReader } from '@bufbuild/protobuf/wire';
import type { Histogram } from 'prom-client';
import { Problem } from '../../../../platform/domain/problem.ts';
import { callerOf, isCurrent, tokenRevoked, type DeviceIdentity } from '../authentication.ts';
import type { LeasesHub } from '../context.ts';
import type { Router } from '../tunnels/router.ts';
import { admit } from './admission.ts';
import { services, type Call, type Callers, type Rpcs, type ServiceName } from './contract.ts';
import { OK, outcomeOf } from './status.ts';
import type { Transport } from './transport.ts';
import type { Wire } from './wire.ts';

interface Method {
  name: string;
  requestStream: boolean;
  responseStream: boolean;
  requestType: { decode(reader: BinaryReader): object };
  responseType: { encode(message: object): { finish(): Uint8Array } };
}

/** The types in handlers/leases/grpc/contract.ts have established that each handler fits its method. */
interface Binding extends Method {
  allow: keyof Callers;
  handle(call: Call<object, unknown>, hub: LeasesHub): Promise<object> | AsyncIterable<object>;
}

export interface CallContext {
  hub: LeasesHub;
  rpcs: Rpcs;
  router: Router;
  durations: Histogram<'method' | 'code'>;
}

export class Calls {
  readonly #context: CallContext;
  readonly #open = new Set<(reason: unknown) => void>();
  readonly #handlers = new Set<Promise<void>>();

  constructor(transport: Transport, context: CallContext) {
    this.#context = context;
    for (const name of Object.keys(services) as ServiceName[]) {
      const handlers: Record<string, object> = context.rpcs[name];
      for (const [key, method] of Object.entries<Method>(services[name].methods)) {
        const binding = { ...method, ...handlers[key] } as Binding;
        const path = `/${services[name].fullName}/${method.name}`;
        transport.serve(path, (wire) => {
          const handler = this.#serve(binding, wire).finally(() => this.#handlers.delete(handler));
          this.#handlers.add(handler);
        });
      }
    }
  }

  /** Settles when their handlers have tidied up. */
  async failAll(reason: Problem): Promise<void> {
    for (const fail of this.#open) fail(reason);
    await Promise.all(this.#handlers);
  }

  async #serve(binding: Binding, wire: Wire): Promise<void> {
    const { hub, router, durations } = this.#context;
    const [id, over, stopTimer] = [randomUUID(), new AbortController(), durations.startTimer()];
    const { signal } = over;
    let actor: string | undefined;
    setMaxListeners(0, signal);

    const end = (error?: unknown): void => {
      if (!this.#open.delete(end)) return;
      const outcome = error === undefined ? OK : outcomeOf(error, id);
      over.abort();
      wire.finish(outcome);
      const labels = { method: binding.name, code: outcome.code };
      const fields = { request: id, ...labels, actor, ms: Math.round(stopTimer(labels) * 1000) };
      // Probes would drown out everything else.
      const level = binding.allow === 'anyone' ? 'debug' : 'info';
      if (outcome.code === 'INTERNAL') hub.log.error({ ...fields, err: error }, 'call failed');
      else hub.log[level]({ ...fields, error: outcome.details || undefined }, 'call');
    };
    this.#open.add(end);
    wire.onHangUp(() => {
      end(new Problem(499, 'cancelled', 'The caller has hung up.'));
    });
    // A tunnel's caller learns at once that the router has its stream, and no deadline ends it.
    if (binding.requestStream) {
      wire.sendHeaders(['identity']);
    } else {
      wire.onDeadline(() => {
        end(new Problem(504, 'deadline_exceeded', 'The deadline has passed.'));
      });
    }

    try {
      const { caller, identity } = await admit(hub, binding.allow, wire);
      actor = identity && callerOf(identity).actor.name;
      if (identity && binding.responseStream) watchForRevocation(hub, identity, signal).catch(end);
      const request = binding.requestStream ? rawStream(wire) : await readRequest(binding, wire);
      signal.throwIfAborted();
      const replies = binding.handle({ request, caller, router, signal }, hub);
      for await (const reply of replies instanceof Promise ? [await replies] : replies) {
        signal.throwIfAborted();
        if (!binding.requestStream) await send(binding, reply, wire, signal);
      }
      end();
    } catch (error) {
      end(error);
    }
  }
}

async function watchForRevocation(hub: LeasesHub, identity: DeviceIdentity, signal: AbortSignal): Promise<void> {
  const views = hub.watchers.follow(identity.namespace, signal, ({ lab }) => [isCurrent(lab, identity)]);
  for await (const { lab } of views) if (!isCurrent(lab, identity)) throw tokenRevoked();
}

/** With gRPC's length prefixes. Not gathering the bytes into messages saves two copies. */
function rawStream(wire: Wire): Duplex {
  if ((wire.header('grpc-encoding') ?? 'identity') === 'identity') return wire.stream;
  throw new Problem(400, 'invalid_request', 'The router takes no compressed frames. Turn gRPC compression off.');
}

async function readRequest({ name, requestType }: Method, wire: Wire): Promise<object> {
  const bytes = await wire.receive();
  try {
    if (bytes) return requestType.decode(new BinaryReader(bytes, storableText));
  } catch {
    // It gets the same refusal as no request at all.
  }
  throw new Problem(400, 'invalid_request', `The call holds no valid request for ${name}.`);
}

async function send({ responseType }: Method, reply: object, wire: Wire, signal: AbortSignal): Promise<void> {
  if (!wire.send(responseType.encode(reply).finish())) await once(wire.stream, 'drain', { signal });
}

/** PostgreSQL cannot store a NUL, so it goes the way of broken UTF-8. */
function storableText(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString().replaceAll('\0', '\uFFFD');
}
