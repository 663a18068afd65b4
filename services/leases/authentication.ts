import type { Db } from '../../db/database.ts';
import type { Caller } from '../../domain/access/caller.ts';

/** The Client whose token has this hash: the grant `client`, `client` and `namespace` set, and an empty scope. */
export const findClientCaller: (db: Db, sha256: string) => Promise<Caller | undefined> = () =>
  Promise.resolve(undefined);
