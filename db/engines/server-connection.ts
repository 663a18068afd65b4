import pg from 'pg';
import { ORDINARY, statementsFor, type BoundedConnection, type Bounds } from '../bounds.ts';

const IN_EACH_TRANSACTION = statementsFor(ORDINARY, 'local');

/**
 * A connection on which the server bounds every wait. A pooler such as PgBouncer refuses settings at start-up and hands
 * a session's on to other clients, so each transaction brings its own, in the message that begins it.
 */
export class ServerConnection extends pg.Client implements BoundedConnection {
  declare readonly processID: number | null;
  declare readonly readyForQuery: boolean | undefined;
  /** The server's process for this connection. Behind a pooler there is no fixed one. */
  backend: number | undefined;
  /** Seconds that the present statement may take. */
  statementBound = ORDINARY.statement;

  constructor(settings: pg.ClientConfig) {
    super(settings);
    // Whoever has a query under way gets the error from that.
    this.on('error', () => undefined);
    this.connection.on('readyForQuery', ({ status }: { status: string }) => {
      if (status === 'I') this.statementBound = ORDINARY.statement;
    });
  }

  override async connect(): Promise<this> {
    try {
      await super.connect();
      const { rows } = await super.query<{ pid: number }>('select pg_backend_pid() as pid');
      // A pooler makes up the number that it greets with.
      if (rows[0]?.pid !== this.processID) return this;
      await super.query(statementsFor(ORDINARY, 'session'));
      this.backend = this.processID;
      return this;
    } catch (error) {
      this.drop();
      throw error;
    }
  }

  override query: pg.Client['query'] = ((query: string | pg.QueryConfig, ...rest: []) => {
    const isBegin = typeof query === 'object' && /^BEGIN\b[A-Z ]*;$/.test(query.text);
    return super.query(isBegin ? { ...query, text: query.text + IN_EACH_TRANSACTION } : query, ...rest);
  }) as pg.Client['query'];

  async setBounds(bounds: Partial<Bounds>): Promise<void> {
    await super.query(statementsFor(bounds, 'local'));
    this.statementBound = bounds.statement ?? this.statementBound;
  }

  /** Whether the server owes it a reply, or the end of a farewell. */
  get isWaiting(): boolean {
    return this.readyForQuery === false || this.connection.stream.writableEnded;
  }

  get bytesRead(): number {
    return (this.connection.stream as { bytesRead?: number }).bytesRead ?? 0;
  }

  /** Fails what is under way, without waiting for the server. The pool then discards the connection. */
  drop(): void {
    this.connection.stream.destroy(Object.assign(new Error('PostgreSQL does not answer'), { code: 'ETIMEDOUT' }));
  }
}
