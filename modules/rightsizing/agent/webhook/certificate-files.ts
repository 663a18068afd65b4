import { readFile } from 'node:fs/promises';
import { certificateOf, type KeyPair } from '../../../../platform/adapters/certificates/inspect.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { messageOf } from '../../../../platform/domain/text.ts';
import type { CertificateSource } from './certificate.ts';

/** Paths of PEM files. */
export interface CertFiles {
  cert: string;
  key: string;
}

/** A certificate that something else renews, such as cert-manager. */
export class CertificateFromFiles implements CertificateSource {
  readonly #files: CertFiles;
  #current: KeyPair | undefined;

  constructor(files: CertFiles) {
    this.#files = files;
  }

  get current(): KeyPair | undefined {
    return this.#current;
  }

  async refresh(): Promise<void> {
    const { cert, key } = this.#files;
    const pair = { cert: await readPem(cert), key: await readPem(key) };
    // This also happens between the two writes of a renewal.
    if (!certificateOf(pair)) throw new SetupError(`${cert} and ${key} are not a certificate and its key, in PEM.`);
    this.#current = pair;
  }
}

function readPem(file: string): Promise<string> {
  return readFile(file, 'utf8').catch((error: unknown) => {
    throw new SetupError(`Cannot read the webhook's certificate: ${messageOf(error)}`);
  });
}
