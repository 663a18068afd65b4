// Tells every replica that something changed. A hint can be lost, so whoever waits for one also polls, slowly.
import { EventEmitter } from 'node:events';

export interface Hint {
  topic: string;
  /** What changed, such as the name of a namespace. */
  key: string;
}

export interface HintReceiver {
  hint(hint: Hint): void;
  /** Hints may have been lost. This comes every few seconds until they arrive again. */
  gap(): void;
}

const GAP = Symbol('gap');

/** The way to the other replicas. It does not deliver a replica's own hints back to it. */
export interface HintRelay {
  send(hint: Hint): void;
  receive(receiver: HintReceiver): void;
}

export class Hints {
  readonly #events = new EventEmitter().setMaxListeners(0);
  readonly #relay: HintRelay | undefined;

  constructor(relay?: HintRelay) {
    this.#relay = relay;
    relay?.receive({ hint: ({ topic, key }) => this.#events.emit(topic, key), gap: () => this.#events.emit(GAP) });
  }

  /** Call it after the commit, or a listener may look too early. */
  send(topic: string, key: string): void {
    this.#events.emit(topic, key);
    this.#relay?.send({ topic, key });
  }

  /** Returns the function that stops listening. */
  listen(topic: string, listener: (key: string) => void): () => void {
    this.#events.on(topic, listener);
    return () => this.#events.off(topic, listener);
  }

  /** For when hints of any topic may have been lost. Returns the function that stops listening. */
  onGap(listener: () => void): () => void {
    this.#events.on(GAP, listener);
    return () => this.#events.off(GAP, listener);
  }
}
