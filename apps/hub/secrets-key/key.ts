import { hkdfSync } from 'node:crypto';
import { Secrets } from '../../../platform/hub/secrets.ts';

/** The content of a key file. Each purpose gets a key of its own from it. */
export class SecretsKey {
  /** What the database knows the key by. */
  readonly id: string;
  readonly pageKey: Buffer;
  readonly #forSecrets: Buffer;

  constructor(content: Buffer) {
    const derive = (purpose: string): Buffer => Buffer.from(hkdfSync('sha256', content, '', `allot ${purpose}`, 32));
    this.id = derive('key id').toString('hex');
    this.pageKey = derive('page tokens');
    this.#forSecrets = derive('stored secrets');
  }

  secrets(generation: number): Secrets {
    return new Secrets(this.#forSecrets, generation);
  }
}

/** What people know a key by. */
export function fingerprintOf(id: string): string {
  return id.slice(0, 12);
}
