// LISTEN and NOTIFY, on two connections outside the pool. A replica keeps sending itself an echo, which shows that hints
// arrive: a connection can go silent, and behind a pooler that shares connections LISTEN succeeds and hears nothing.
import { randomUUID } from 'node:crypto';
import type { Hint, HintReceiver, HintRelay } from '../hints.ts';
import type { ServerConnection } from './server-connection.ts';

const CHANNEL = 'allot_hints';
const ECHO_EVERY_MS = 2000;
/** After so many echoes in a row are missing, it listens on a new connection. Later, if this one has never worked. */
const PATIENCE = { proven: 2, unproven: 30 };

interface Listening {
  connection: ServerConnection;
  isProven: boolean;
  missing: number;
}

export class NotifyRelay implements HintRelay {
  readonly #self = randomUUID();
  readonly #newConnection: () => ServerConnection;
  readonly #timer = setInterval(this.#check.bind(this), ECHO_EVERY_MS).unref();
  /** A burst of changes to one thing makes one hint. */
  readonly #unsent = new Set<string>();
  #receiver: HintReceiver | undefined;
  #listening: Listening | undefined;
  #sender: ServerConnection | undefined;
  #awaitsEcho = false;
  #isSending = false;
  #isClosed = false;

  constructor(newConnection: () => ServerConnection) {
    this.#newConnection = newConnection;
  }

  async listen(): Promise<void> {
    const connection = this.#newConnection();
    const listening = (this.#listening = { connection, isProven: false as boolean, missing: 0 });
    connection.on('notification', ({ payload = '' }) => {
      const [sender, topic, ...key] = payload.split(' ');
      if (sender === this.#self && !topic) {
        Object.assign(listening, { isProven: true, missing: 0 });
        this.#awaitsEcho = false;
      } else if (sender !== this.#self && topic) this.#receiver?.hint({ topic, key: key.join(' ') });
    });
    connection.once('end', () => (this.#listening = undefined));
    try {
      await connection.connect();
      await connection.query(`listen ${CHANNEL}`);
      this.#receiver?.gap();
      this.#sendEcho();
    } catch {
      connection.drop();
    }
  }

  receive(receiver: HintReceiver): void {
    this.#receiver = receiver;
  }

  send({ topic, key }: Hint): void {
    this.#unsent.add(`${this.#self} ${topic} ${key}`);
    void this.#flush();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearInterval(this.#timer);
    await Promise.all([this.#listening?.connection.end(), this.#sender?.end()]);
  }

  #check(): void {
    const listening = this.#listening;
    if (!listening || this.#awaitsEcho) this.#receiver?.gap();
    if (!listening) void this.listen();
    else if (this.#awaitsEcho && ++listening.missing >= PATIENCE[listening.isProven ? 'proven' : 'unproven']) {
      listening.connection.drop();
    }
    // A pooler logs a warning for each notification that it cannot pass on.
    if (listening?.isProven) this.#sendEcho();
    else void this.#flush();
  }

  #sendEcho(): void {
    this.#awaitsEcho = true;
    this.#unsent.add(this.#self);
    void this.#flush();
  }

  /** What cannot be sent goes out at the next check: the other replicas have no way to notice that it is missing. */
  async #flush(): Promise<void> {
    if (this.#isSending) return;
    this.#isSending = true;
    let payloads: string[] = [];
    try {
      while (this.#unsent.size > 0 && !this.#isClosed) {
        const sender = this.#sender ?? (await this.#connectSender());
        payloads = [...this.#unsent];
        this.#unsent.clear();
        await sender.query('select pg_notify($1, payload) from unnest($2::text[]) payload', [CHANNEL, payloads]);
      }
    } catch {
      for (const payload of payloads) this.#unsent.add(payload);
      this.#sender?.drop();
      this.#sender = undefined;
    } finally {
      this.#isSending = false;
    }
  }

  #connectSender(): Promise<ServerConnection> {
    const sender = (this.#sender = this.#newConnection());
    sender.once('end', () => {
      if (this.#sender === sender) this.#sender = undefined;
    });
    return sender.connect();
  }
}
