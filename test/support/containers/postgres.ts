import { PostgreSqlContainer } from '@testcontainers/postgresql';
import { atTheEnd } from '../cleanup.ts';

/** The oldest version that Allot supports. Returns its connection string. */
export async function startPostgresContainer(flags) {
  const container = await new PostgreSqlContainer('postgres:15').withCommand(['postgres', ...flags]).start();
  atTheEnd(() => container.stop());
  return container.getConnectionUri();
}
