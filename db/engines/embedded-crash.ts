// PGlite swallows whatever its WebAssembly throws and calls it again, so after a PANIC it would spin for ever.
import type { Extension } from '@electric-sql/pglite';

/** The exit status with which PGlite unwinds the stack after an ordinary ERROR. */
const AFTER_ERROR = 100;
/** All that PGlite calls while it runs a statement, and while it cleans up after one. */
const ENTRY_POINTS = [
  '_PostgresMainLoopOnce',
  '_PostgresMainLongJmp',
  '_PostgresSendReadyForQueryIfNecessary',
  '_pgl_pq_flush',
  'stackRestore',
] as const;

type EntryPoints = Record<(typeof ENTRY_POINTS)[number], (...args: unknown[]) => unknown>;

/** After a PANIC, a FATAL error or a trap, no more of PostgreSQL runs: every statement throws what `onCrash` returned. */
export function haltOnCrash(onCrash: (cause: unknown) => Error): Extension {
  // As soon as the WebAssembly is loaded, since PGlite runs statements of its own before it is ready.
  const postRun = (module: EntryPoints): void => {
    guard(module, onCrash);
  };
  return {
    name: 'halt-on-crash',
    setup: (_pglite, options: object) => Promise.resolve({ emscriptenOpts: { ...options, postRun } }),
  };
}

function guard(module: EntryPoints, onCrash: (cause: unknown) => Error): void {
  let crash: Error | undefined;
  for (const name of ENTRY_POINTS) {
    const enter = module[name];
    module[name] = (...args) => {
      if (crash) throw crash;
      try {
        return enter(...args);
      } catch (error) {
        if (name === '_PostgresMainLoopOnce' && (error as { status?: number }).status === AFTER_ERROR) throw error;
        crash = onCrash(error);
        throw crash;
      }
    };
  }
}
