import { Problem, SourceError } from '../../../../platform/domain/problem.ts';

/** For a read that a caller of the API waits for: a store's failure becomes a 502. */
export async function orUnavailable<T>(read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof SourceError ? new Problem(502, 'datasource_unavailable', error.message) : error;
  }
}
