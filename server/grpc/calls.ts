// Binds the RPCs of proto/ to their handlers. Each call is authenticated, then decoded, and logged when it ends.
import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { status, type Server, type ServerDuplexStream } from '@grpc/grpc-js';
import type { Histogram } from 'prom-client';
import { Problem } from '../../domain/problem.ts';
import { services, type Call, type Callers, type ServiceName } from '../../handlers/grpc/contract.ts';
import { rpcs } from '../../handlers/grpc/index.ts';
import type { Hub } from '../../services/hub.ts';
import type { Router } from '../../services/tunnels/router.ts';
import { admit } from './admission.ts';
import { outcomeOf } from './status.ts';

/** On the wire every kind of call is a stream in both directions, so one path serves them all. */
type Stream = ServerDuplexStream<Buffer, Buffer>;

interface Method {
  name: string;
  requestStream: boolean;
  responseStream: boolean;
  requestType: { decode(bytes: Uint8Array): object };
  responseType: { encode(message: object): { finish(): Uint8Array } };
}

/** The types in handlers/grpc/contract.ts have established that each handler fits its method. */
interface Binding extends Method {
  allow: keyof Callers;
  handle(call: Call<object, unknown>, hub: Hub): Promise<object> | AsyncIterable<object>;
}

export interface CallContext {
  hub: Hub;
  router: Router;
  durations: Histogram<'method' | 'code'>;
}

export class Calls {
  readonly #context: CallContext;
  readonly #open = new Set<(reason: unknown) => void>();

  constructor(server: Server, context: CallContext) {
    this.#context = context;
    const asItIs = (bytes: Buffer): Buffer => bytes;
    for (const name of Object.keys(services) as ServiceName[]) {
      const handlers: Record<string, object> = rpcs[name];
      for (const [key, method] of Object.entries<Method>(services[name].methods)) {
        const binding = { ...method, ...handlers[key] } as Binding;
        const serve = (stream: Stream): void => void this.#serve(binding, stream);
        server.register(`/${services[name].fullName}/${method.name}`, serve, asItIs, asItIs, 'bidi');
      }
    }
  }

  failAll(reason: Problem): void {
    for (const fail of this.#open) fail(reason);
  }

  async #serve(binding: Binding, stream: Stream): Promise<void> {
    const { hub, router, durations } = this.#context;
    const [id, over, stopTimer] = [randomUUID(), new AbortController(), durations.startTimer()];
    const { signal } = over;
    let actor: string | undefined;
    setMaxListeners(0, signal);

    const end = (error?: unknown): void => {
      if (!this.#open.delete(end)) return;
      const outcome = error === undefined ? undefined : outcomeOf(error, id);
      if (outcome) stream.emit('error', outcome);
      else stream.end();
      over.abort(error);
      const fields = { request: id, method: binding.name, actor, code: status[outcome?.code ?? status.OK] };
      const ms = Math.round(stopTimer({ method: fields.method, code: fields.code }) * 1000);
      if (outcome?.code === status.INTERNAL) hub.log.error({ ...fields, err: error }, 'call failed');
      // Probes would drown out everything else.
      else hub.log[binding.allow === 'anyone' ? 'debug' : 'info']({ ...fields, ms, error: outcome?.details }, 'call');
    };
    this.#open.add(end);
    stream.on('cancelled', () => {
      end(new Problem(499, 'cancelled', 'The caller has hung up.'));
    });

    try {
      const caller = await admit(binding.allow, stream.metadata);
      const request = await readRequest(binding, stream);
      signal.throwIfAborted();
      const replies = binding.handle({ request, caller, router, signal, fail: end }, hub);
      for await (const reply of replies instanceof Promise ? [await replies] : replies) {
        signal.throwIfAborted();
        await write(stream, binding.requestStream ? (reply as Buffer) : encode(binding, reply));
      }
      end();
    } catch (error) {
      end(error);
    }
  }
}

async function readRequest({ name, requestStream, requestType }: Method, stream: Stream): Promise<object> {
  const messages = stream.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>;
  if (requestStream) return messages;
  for await (const bytes of messages) {
    try {
      return requestType.decode(bytes);
    } catch {
      break;
    }
  }
  throw new Problem(400, 'invalid_request', `The call holds no valid request for ${name}.`);
}

function encode({ responseType }: Method, message: object): Buffer {
  return Buffer.from(responseType.encode(message).finish());
}

/** Settles once HTTP/2 has taken the message, which is what slows a sender down to its receiver's pace. */
function write(stream: Stream, bytes: Buffer): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      stream.off('close', done);
      resolve();
    };
    stream.on('close', done).write(bytes, done);
  });
}
