type Extension = (...args: never[]) => unknown;

/** How a module reaches those above it. It declares its points, and they add to them when the hub is built. */
export class Extensions<Points extends Record<keyof Points, Extension>> {
  readonly #added: Partial<Points>[] = [];

  add(extensions: Partial<Points>): this {
    this.#added.push(extensions);
    return this;
  }

  /** Calls all that were added to the point, one after the other, and returns their results. */
  async run<Name extends keyof Points>(
    point: Name,
    ...args: Parameters<Points[Name]>
  ): Promise<Awaited<ReturnType<Points[Name]>>[]> {
    const results: unknown[] = [];
    for (const extension of this.#at(point)) results.push(await extension(...args));
    return results as Awaited<ReturnType<Points[Name]>>[];
  }

  /** For a point that exactly one module fills. */
  one<Name extends keyof Points>(point: Name): Points[Name] {
    const [extension, ...others] = this.#at(point);
    if (extension && others.length === 0) return extension;
    throw new TypeError(`Exactly one module must provide ${String(point)}`);
  }

  #at<Name extends keyof Points>(point: Name): Points[Name][] {
    return this.#added.flatMap((extensions) => extensions[point] ?? []);
  }
}
