import type { KubeClient } from '../../../platform/adapters/kubernetes/client.ts';
import { backoffDelay, monotonicNow, type Backoff } from '../../../platform/adapters/waiting.ts';
import { HelmError } from '../adapters/helm/helm.ts';
import { readRendered, type RenderedObject } from '../adapters/helm/records.ts';
import type { ReleaseRecord } from '../domain/release.ts';

const BACKOFF: Backoff = { first: 5, longest: 600 };

/** What is worth keeping about one tenant's release between passes. Losing it costs one early retry. */
export class HelmCache {
  #rendered?: { uid?: string; objects: RenderedObject[] };
  #last?: { purpose: string; runs: number; notBefore: number; failure?: HelmError };

  async rendered(client: KubeClient, record: ReleaseRecord): Promise<RenderedObject[]> {
    const { uid } = record.metadata;
    if (!this.#rendered || this.#rendered.uid !== uid)
      this.#rendered = { uid, objects: (await readRendered(client, record)) ?? [] };
    return this.#rendered.objects;
  }

  /**
   * Each run of Helm changes objects that start the next pass, so runs for one purpose are spaced ever wider. In
   * between, this throws the last failure again, or returns false.
   */
  async attempt(purpose: string, run: () => Promise<void>): Promise<boolean> {
    const last = this.#last?.purpose === purpose ? this.#last : undefined;
    if (last && monotonicNow() < last.notBefore) {
      if (last.failure) throw last.failure;
      return false;
    }
    const runs = (last?.runs ?? 0) + 1;
    const note = (failure?: HelmError): void => {
      this.#last = { purpose, runs, notBefore: monotonicNow() + backoffDelay(BACKOFF, runs), failure };
    };
    await run().catch((error: unknown) => {
      if (error instanceof HelmError) note(error);
      throw error;
    });
    note();
    return true;
  }

  /** The release is as it should be. */
  settle(): void {
    this.#last = undefined;
  }
}
