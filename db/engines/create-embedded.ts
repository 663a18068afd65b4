// Run as a process of its own: creating a database takes most of a gigabyte, which WebAssembly never gives back.
import { PGlite } from '@electric-sql/pglite';

const database = await PGlite.create(process.argv[2]);
await database.close();
