// A server that has frozen or been cut off enforces no timeout, and looks like one that works on a long statement. So
// when a connection has been silent for a while, a new one asks the server what has become of it.
import pg from 'pg';
import { ServerConnection } from './server-connection.ts';

/** Seconds. Time is counted in ticks, so that a pause of this process is not held against the server. */
const TICK = 0.5;
const ASK_AFTER = 2;
const ANSWER_WITHIN = 4;
/** Beyond a statement's own bound, which a server whose disk hangs does not keep. */
const GRACE = 5;

/** Of some processes, those that owe no reply: they have ended, never got the query, or answered it a while ago. */
const NOT_WORKING = `select pid from unnest($1::integer[]) pid left join pg_stat_activity activity using (pid)
  where activity.pid is null or state like 'idle%' and state_change < now() - interval '1 second'`;

interface Watched {
  bytesRead: number;
  /** For how long it has waited without hearing anything. */
  silence: number;
}

interface Inquiry {
  client: pg.Client;
  age: number;
  /** For how long no connection has heard anything. */
  silence: number;
}

export class Watchdog {
  /** Its instances are watched. */
  readonly Connection: typeof ServerConnection;
  readonly #settings: pg.ClientConfig;
  readonly #watched = new Map<ServerConnection, Watched>();
  readonly #timer = setInterval(this.#tick.bind(this), TICK * 1000).unref();
  #inquiry: Inquiry | undefined;

  constructor(settings: pg.ClientConfig) {
    this.#settings = settings;
    const watched = this.#watched;
    this.Connection = class extends ServerConnection {
      constructor(own: pg.ClientConfig) {
        super(own);
        watched.set(this, { bytesRead: 0, silence: 0 });
        this.once('end', () => watched.delete(this));
      }
    };
  }

  /** Drops every connection that is still open. */
  close(): void {
    clearInterval(this.#timer);
    this.#dropAll();
  }

  #tick(): void {
    let hasHeard = false;
    let isAskingDue = false;
    for (const [connection, state] of this.#watched) {
      const hasNews = connection.bytesRead !== state.bytesRead;
      state.bytesRead = connection.bytesRead;
      state.silence = hasNews || !connection.isWaiting ? 0 : state.silence + TICK;
      hasHeard ||= hasNews;
      isAskingDue ||= state.silence > 0 && state.silence % ASK_AFTER === 0;
      if (state.silence > connection.statementBound + GRACE) connection.drop();
    }

    const inquiry = this.#inquiry;
    if (!inquiry) {
      if (isAskingDue) void this.#ask();
      return;
    }
    inquiry.age += TICK;
    inquiry.silence = hasHeard ? 0 : inquiry.silence + TICK;
    // Idle connections go too, or each would fail one more request after the server is back.
    if (inquiry.silence >= ANSWER_WITHIN) this.#dropAll();
    else if (inquiry.age >= 2 * ANSWER_WITHIN) inquiry.client.connection.stream.destroy();
  }

  async #ask(): Promise<void> {
    const suspects = [...this.#watched]
      .filter(([, { silence }]) => silence >= ASK_AFTER)
      .map(([connection, { bytesRead }]) => ({ connection, bytesRead }));
    const dropIfStillSilent = (isLost: (backend?: number) => boolean): void => {
      for (const { connection, bytesRead } of suspects) {
        if (connection.bytesRead === bytesRead && isLost(connection.backend)) connection.drop();
      }
    };
    const client = new pg.Client({ ...this.#settings, connectionTimeoutMillis: 0 }).on('error', () => undefined);
    this.#inquiry = { client, age: 0, silence: 0 };
    try {
      await client.connect();
      const backends = suspects.flatMap(({ connection }) => connection.backend ?? []);
      const { rows } = await client.query<{ pid: number }>(NOT_WORKING, [backends]);
      dropIfStillSilent((backend) => rows.some(({ pid }) => pid === backend));
    } catch (error) {
      // A refusal by the server itself, as of one connection too many, shows that it is alive.
      if ((error as NodeJS.ErrnoException).syscall === 'connect') dropIfStillSilent(() => true);
    } finally {
      void client.end();
      client.connection.stream.destroy();
      this.#inquiry = undefined;
    }
  }

  #dropAll(): void {
    for (const connection of this.#watched.keys()) connection.drop();
    this.#inquiry?.client.connection.stream.destroy();
  }
}
