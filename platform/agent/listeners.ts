export class Listeners<T> {
  readonly #listeners = new Set<(news: T) => void>();

  /** Returns the way to stop listening. */
  listen(listener: (news: T) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  tell(news: T): void {
    for (const listener of this.#listeners) listener(news);
  }
}
