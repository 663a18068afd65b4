// The part of /metrics that comes from the database, and so is the same on every replica.
import type { Logger } from 'pino';
import { render, type Family } from './families.ts';
import { CachedPart } from './part.ts';

export class FleetMetrics {
  readonly #parts: { part: string; cache: CachedPart }[];

  constructor(parts: Record<string, () => Promise<Family[]>>, log: Logger) {
    this.#parts = Object.entries(parts).map(([part, read]) => {
      const complain = (err: unknown): void => {
        log.warn({ err, part }, 'could not read a part of /metrics');
      };
      return { part, cache: new CachedPart(read, complain) };
    });
  }

  async text(): Promise<string> {
    const parts = await Promise.all(this.#parts.map(async ({ part, cache }) => ({ part, ...(await cache.get()) })));
    return (await renderHealth(parts)) + parts.map(({ text }) => text).join('');
  }

  /** Says that no part can be read, and nothing more. */
  unreadable(): Promise<string> {
    return renderHealth(this.#parts.map(({ part }) => ({ part, isUp: false })));
  }
}

function renderHealth(parts: { part: string; isUp: boolean }[]): Promise<string> {
  return render([
    {
      name: 'allot_metrics_part_up',
      help: '0 while a part of this page cannot be read. Its series are then old or missing.',
      samples: parts.map(({ part, isUp }) => ({ labels: { part }, value: Number(isUp) })),
    },
  ]);
}
