import { readFile } from 'node:fs/promises';
import { certificateOf, type KeyPair } from '../../../../platform/adapters/certificates/inspect.ts';
import { Loop } from '../../../../platform/adapters/loop.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { messageOf } from '../../../../platform/domain/text.ts';
import { toSeconds } from '../../../../platform/domain/time.ts';
import { OwnCertificate, type CertificateSource, type OwnCertificateOptions } from './certificate.ts';
import { startWebhook, type RunningWebhook, type WebhookServerOptions } from './webhook-server.ts';

/** Seconds. Two reads by name each time, which needs no right to list or watch Secrets. */
const REFRESH_EVERY = 10;

export interface WebhookOptions extends OwnCertificateOptions, Omit<WebhookServerOptions, 'certificate'> {
  /** Without them, the agent makes and renews its own certificate. */
  certFiles?: CertFiles;
  refreshEvery?: number;
}

/**
 * Serves the admission webhook and keeps its certificate valid. Every replica runs it, leading or not. Files that
 * cannot be used fail the start; trouble with the cluster is logged and tried again.
 */
export async function runWebhook(options: WebhookOptions): Promise<RunningWebhook> {
  const { certFiles, refreshEvery = REFRESH_EVERY, log } = options;
  const source: CertificateSource = certFiles ? new CertificateFromFiles(certFiles) : new OwnCertificate(options);

  let lastComplaint: string | undefined;
  const refresh = async (stopping?: AbortSignal): Promise<void> => {
    await source.refresh(toSeconds(new Date()), stopping);
    lastComplaint = undefined;
  };
  const complain = (error: unknown): void => {
    const complaint = messageOf(error);
    if (complaint !== lastComplaint) log.warn({ error: complaint }, "cannot refresh the webhook's certificate");
    lastComplaint = complaint;
  };

  await (certFiles ? refresh() : refresh().catch(complain));
  const server = await startWebhook({ ...options, certificate: () => source.current });
  const refreshing = new Loop();
  refreshing.start({ every: refreshEvery, pass: refresh, onError: complain });
  return {
    port: server.port,
    stop: async () => {
      await Promise.all([refreshing.stop(), server.stop()]);
    },
  };
}

/** Paths of PEM files. */
export interface CertFiles {
  cert: string;
  key: string;
}

/** A certificate that something else renews, such as cert-manager. */
class CertificateFromFiles implements CertificateSource {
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
