// Lets streams follow a lab. However many there are, a change is read once.
import { EventEmitter } from 'node:events';
import type { Hints } from '../../../db/hints.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { LABS_TOPIC, type Labs, type LabView } from './labs.ts';

interface Followed {
  changes: EventEmitter;
  /** Or the 404, once the namespace is gone. */
  latest?: LabView | Problem;
  reading?: 'once' | 'again';
}

/** What a watcher cares about. Objects of a lab are replaced when they change, so they are compared by identity. */
export type Interest = (view: LabView) => unknown[];

export class Watchers {
  readonly #labs: Labs;
  readonly #onError: (error: unknown) => void;
  readonly #followed = new Map<string, Followed>();

  constructor(labs: Labs, hints: Hints, onError: (error: unknown) => void) {
    this.#labs = labs;
    this.#onError = onError;
    hints.listen(LABS_TOPIC, (namespace) => void this.#refresh(namespace));
  }

  /**
   * Yields the lab at once and then after changes on any replica, until the signal. A slow reader skips to the latest.
   * A view's `now` is when it was read. With `interest`, changes that leave all of its values as they were are skipped.
   */
  async *follow(namespace: string, signal: AbortSignal, interest?: Interest): AsyncGenerator<LabView, void> {
    const followed = this.#followed.get(namespace) ?? { changes: new EventEmitter().setMaxListeners(0) };
    this.#followed.set(namespace, followed);
    let wake = (): void => undefined;
    let known: unknown[] | undefined;
    // Waking hundreds of streams for each change would cost more than the change.
    const onChange = (): void => {
      const { latest } = followed;
      const values = latest instanceof Problem || signal.aborted ? undefined : latest && interest?.(latest);
      if (!values || values.some((value, index) => value !== known?.[index])) wake();
    };
    followed.changes.on('change', onChange);
    signal.addEventListener('abort', onChange);
    try {
      let seen = await this.#labs.read(namespace);
      if (!signal.aborted) yield seen;
      while (!signal.aborted) {
        const { latest } = followed;
        if (latest instanceof Problem) throw latest;
        if (latest && latest.revision > seen.revision) yield (seen = latest);
        else {
          known = interest?.(seen);
          await new Promise<void>((resolve) => (wake = resolve));
        }
      }
    } finally {
      signal.removeEventListener('abort', onChange);
      if (followed.changes.off('change', onChange).listenerCount('change') === 0) this.#followed.delete(namespace);
    }
  }

  /** Makes up for lost hints. `revisions` has every namespace that exists. */
  catchUp(revisions: ReadonlyMap<string, number>): void {
    for (const [namespace, { latest }] of this.#followed) {
      if (!latest || latest instanceof Problem || latest.revision !== revisions.get(namespace))
        void this.#refresh(namespace);
    }
  }

  async #refresh(namespace: string): Promise<void> {
    const followed = this.#followed.get(namespace);
    if (!followed) return;
    const isReading = followed.reading !== undefined;
    followed.reading = 'again';
    if (isReading) return;
    while (followed.reading === 'again') {
      followed.reading = 'once';
      try {
        followed.latest = await this.#labs.read(namespace);
      } catch (error) {
        if (error instanceof Problem) followed.latest = error;
        else this.#onError(error);
      }
      followed.changes.emit('change');
    }
    followed.reading = undefined;
  }
}
