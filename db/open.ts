import type { Database } from './database.ts';
import { migrate } from './migrate.ts';

export type Storage = { dataDir: string } | { url: URL };

/** Takes the schema as it is. Only the engine in use is loaded. */
export async function connectDatabase(storage: Storage, warn: (message: string) => void): Promise<Database> {
  return 'url' in storage
    ? (await import('./engines/server.ts')).openServer(storage.url, warn)
    : (await import('./engines/embedded.ts')).openEmbedded(storage.dataDir, warn);
}

/** Connects and migrates. */
export async function openDatabase(storage: Storage, warn: (message: string) => void): Promise<Database> {
  const database = await connectDatabase(storage, warn);
  try {
    await migrate(database.db);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
