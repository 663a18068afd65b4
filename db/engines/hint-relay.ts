import { randomUUID } from 'node:crypto';
import pg from 'pg';
import type { Hint, HintRelay } from '../hints.ts';

const CHANNEL = 'allot_hints';
const RECONNECT_MS = 1000;

/** LISTEN and NOTIFY, on a connection outside the pool. While that is down, hints are dropped. */
export class NotifyRelay implements HintRelay {
  readonly #sender = randomUUID();
  readonly #settings: pg.ClientConfig;
  #client: pg.Client | undefined;
  #listener: ((hint: Hint) => void) | undefined;
  /** A burst of changes to one thing makes one hint. */
  readonly #unsent = new Set<string>();
  #isSending = false;
  #isClosed = false;

  constructor(settings: pg.ClientConfig) {
    this.#settings = settings;
  }

  async connect(): Promise<void> {
    const client = new pg.Client(this.#settings);
    client.on('error', () => undefined);
    client.on('notification', ({ payload = '' }) => {
      const [sender, topic, ...key] = payload.split(' ');
      if (topic && sender !== this.#sender) this.#listener?.({ topic, key: key.join(' ') });
    });
    client.once('end', () => {
      this.#client = undefined;
      setTimeout(() => void (this.#isClosed || this.connect()), RECONNECT_MS).unref();
    });
    try {
      await client.connect();
      await client.query(`listen ${CHANNEL}`);
      this.#client = client;
      if (this.#isClosed) await client.end();
    } catch {
      await client.end();
    }
  }

  receive(listener: (hint: Hint) => void): void {
    this.#listener = listener;
  }

  send({ topic, key }: Hint): void {
    this.#unsent.add(`${this.#sender} ${topic} ${key}`);
    if (!this.#isSending) void this.#flush();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#client?.end();
  }

  async #flush(): Promise<void> {
    this.#isSending = true;
    while (this.#unsent.size > 0) {
      const payloads = [...this.#unsent];
      this.#unsent.clear();
      await this.#client
        ?.query('select pg_notify($1, payload) from unnest($2::text[]) payload', [CHANNEL, payloads])
        .catch(() => undefined);
    }
    this.#isSending = false;
  }
}
