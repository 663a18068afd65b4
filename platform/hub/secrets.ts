import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import type { SealedColumn } from '../../db/secrets-key.ts';
import { Problem, SetupError } from '../domain/problem.ts';

const VERSION = 'v1';
const CIPHER = 'aes-256-gcm';

/** Encrypts what is stored. `context` names the place, so that a value copied to another row does not open there. */
export class Secrets {
  readonly #key: Buffer;
  readonly #generation: number;

  /** `generation` counts the database's changes of key. Each value names it, and the database refuses an earlier one. */
  constructor(key: Buffer, generation = 0) {
    this.#key = key;
    this.#generation = generation;
  }

  seal(text: string, context: string): string {
    const nonce = randomBytes(12);
    const cipher = createCipheriv(CIPHER, this.#key, nonce).setAAD(Buffer.from(context));
    const body = Buffer.concat([cipher.update(text), cipher.final()]);
    const label = this.#generation === 0 ? VERSION : `${VERSION}-${this.#generation}`;
    return [label, ...[nonce, body, cipher.getAuthTag()].map((part) => part.toString('base64url'))].join('.');
  }

  open(sealed: string, context: string): string {
    // Not an UnreadableSecret, on which callers give the secret up: the value is sound, and this replica is behind.
    if (Number(/^v1-(\d+)/.exec(sealed)?.[1]) > this.#generation) throw keyReplaced();
    const [nonce, body, tag] = sealed
      .split('.')
      .slice(1)
      .map((part) => Buffer.from(part, 'base64url'));
    try {
      if (!nonce || !body || !tag) throw new TypeError('not a sealed value');
      const decipher = createDecipheriv(CIPHER, this.#key, nonce, { authTagLength: 16 });
      decipher.setAAD(Buffer.from(context)).setAuthTag(tag);
      return Buffer.concat([decipher.update(body), decipher.final()]).toString();
    } catch {
      throw new UnreadableSecret(
        'A stored secret was encrypted with another --secrets-key-file. Use that key, or enter the secret again.',
      );
    }
  }
}

export class UnreadableSecret extends SetupError {}

export function keyReplaced(): Problem {
  return new Problem(503, 'secrets_key_replaced', 'The secrets key was replaced. Start this replica with the new one.');
}

/** A column that holds sealed values. A new one needs the triggers of `require_current_key`. */
export interface Place extends SealedColumn {
  /** What the context is made of, as SQL. */
  fields: Record<string, string>;
  contextOf(row: Record<string, string>): string;
}

export function place<Field extends string>(
  table: string,
  column: string,
  fields: Record<Field, string>,
  contextOf: (row: Record<Field, string>) => string,
): Place {
  return { table, column, fields, contextOf };
}
