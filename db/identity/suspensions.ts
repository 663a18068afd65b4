// The credentials that a restore has brought back. Only admins read them, so these queries take no scope.
import type { SuspendedCredential } from '../../generated/models.ts';
import type { Db, Transaction } from '../database.ts';
import type { Query } from '../sql.ts';

type Kind = SuspendedCredential['kind'];

/** All but `table` are SQL. */
interface Source {
  table: string;
  name: string;
  role?: string;
  description?: string;
  /** Holds for one that would work if it were not suspended. */
  isLive: string;
  isSuspended: string;
}

const DEVICE_TOKENS = {
  name: `namespace || '/' || name`,
  isLive: 'token_hash is not null and (token_expires_at is null or token_expires_at > now())',
  isSuspended: 'suspended_at is not null and suspended_token_hash = token_hash',
};

const SOURCES: Record<Kind, Source> = {
  token: {
    table: 'api_tokens',
    name: 'id::text',
    role: 'role',
    description: 'description',
    isLive: 'revoked_at is null and (expires_at is null or expires_at > now())',
    isSuspended: 'suspended_at is not null',
  },
  user: {
    table: 'users',
    name: 'username',
    role: 'role',
    description: 'display_name',
    isLive: 'deleted_at is null and not disabled',
    isSuspended: 'suspended_at is not null',
  },
  client: { table: 'lease_clients', ...DEVICE_TOKENS },
  exporter: { table: 'lease_exporters', ...DEVICE_TOKENS },
};
const KINDS = Object.keys(SOURCES) as Kind[];

interface Row {
  name: string;
  role: string | null;
  description: string | null;
  suspended_at: Date;
}

/** Returns how many. */
export async function suspendAll(tx: Transaction): Promise<number> {
  let count = 0;
  for (const [kind, { table, isLive }] of Object.entries(SOURCES)) {
    const token = kind === 'client' || kind === 'exporter' ? { suspended_token_hash: tx.ref('token_hash') } : {};
    count += await tx(table)
      .whereRaw(isLive)
      .update({ suspended_at: tx.fn.now(), ...token });
  }
  return count;
}

export async function listSuspended(db: Db): Promise<SuspendedCredential[]> {
  const all: SuspendedCredential[] = [];
  for (const kind of KINDS) all.push(...(await read(db, kind, suspended(db, kind))));
  return all;
}

/** Without `ids`, all of them. Returns those that were suspended. */
export async function liftSuspensions(tx: Transaction, ids?: string[]): Promise<SuspendedCredential[]> {
  const all: SuspendedCredential[] = [];
  for (const kind of KINDS) {
    const { table, name } = SOURCES[kind];
    const query = suspended(tx, kind).forNoKeyUpdate();
    if (ids) query.whereRaw(`'${kind}:' || ${name} = any(?)`, [ids]);
    const found = await read(tx, kind, query);
    await tx(table)
      .whereRaw(`${name} = any(?)`, [found.map((credential) => credential.name)])
      .update({ suspended_at: null });
    all.push(...found);
  }
  return all;
}

function suspended(db: Db, kind: Kind): Query {
  const { table, isLive, isSuspended } = SOURCES[kind];
  return db(table).whereRaw(`${isLive} and ${isSuspended}`);
}

async function read(db: Db, kind: Kind, query: Query): Promise<SuspendedCredential[]> {
  const { name, role = 'null', description = 'null' } = SOURCES[kind];
  const columns = db.raw(`${name} as name, ${role} as role, ${description} as description, suspended_at`);
  const rows = await query.orderByRaw('1').select<Row[]>(columns);
  return rows.map((row) => ({
    id: `${kind}:${row.name}`,
    kind,
    name: row.name,
    role: row.role ?? undefined,
    description: row.description ?? undefined,
    suspendedAt: row.suspended_at.toISOString(),
  }));
}
