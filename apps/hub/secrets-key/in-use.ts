import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Db } from '../../../db/database.ts';
import { holdsSecrets, lockKeyState, readKeyState, writeKeyState, type KeyState } from '../../../db/secrets-key.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import type { HubConfig } from '../config.ts';
import { adoptNextKey, fingerprintOf, generateKey, ownKeyFile, readKey, type SecretsKey } from './key.ts';

const REMEDY =
  'Give the right one with --secrets-key-file. If it is lost, start once with --accept-new-secrets-key, ' +
  'and enter the secrets again.';
const CHECK_EVERY_MS = 2000;

export interface KeyInUse {
  key: SecretsKey;
  generation: number;
}

/**
 * Refuses a key that cannot open what is stored. A hub with it would fail queued notifications, and seal new secrets
 * that the right key could not open. Call it once the data directory is locked.
 */
export function loadSecretsKey(db: Db, config: HubConfig): Promise<KeyInUse> {
  const { storage, secretsKeyFile, acceptNewSecretsKey } = config;
  return db.transaction(async (tx) => {
    const known = await lockKeyState(tx);
    const mayChange = known.id === undefined || acceptNewSecretsKey === true || !(await holdsSecrets(tx));
    const file = secretsKeyFile ?? ('dataDir' in storage ? ownKeyFile(storage.dataDir) : '');
    if (secretsKeyFile === undefined) await adoptNextKey(file, known.id);
    if (secretsKeyFile === undefined && !existsSync(file)) {
      if (!mayChange) throw new SetupError(`The database holds encrypted secrets, and ${file} is missing. ${REMEDY}`);
      await generateKey(file);
    }
    const key = await readKey(file);
    if (key.id === known.id) return { key, generation: known.generation };
    if (!mayChange || known.retiredIds.includes(key.id)) throw wrongKey(file, key, known);
    const generation = known.id === undefined ? known.generation : known.generation + 1;
    await writeKeyState(tx, { ...known, id: key.id, generation });
    return { key, generation };
  });
}

function wrongKey(file: string, key: SecretsKey, { id = '', retiredIds }: KeyState): SetupError {
  const keys = `It holds key ${fingerprintOf(key.id)}, and the database needs key ${fingerprintOf(id)}.`;
  return new SetupError(
    retiredIds.includes(key.id)
      ? `The key in ${file} was rotated out. ${keys} Give that with --secrets-key-file.`
      : `The database's secrets were encrypted with another key than ${file}. ${keys} ${REMEDY}`,
  );
}

/** Resolves once the database has another key, and never for a hub that stops first. */
export function whenKeyIsReplaced(db: Db, { generation }: KeyInUse, stopping: AbortSignal): Promise<void> {
  const watch = async (): Promise<void> => {
    let state;
    do {
      await sleep(CHECK_EVERY_MS, undefined, { signal: stopping, ref: false });
      // An outage is for others to report.
      state = await readKeyState(db).catch(() => undefined);
    } while (!state || state.generation === generation);
  };
  return new Promise((resolve) => void watch().then(resolve, () => undefined));
}
