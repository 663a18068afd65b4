import { MINUTE } from '../../domain/time.ts';

const RENEW_BEFORE = 5 * MINUTE;

/** Keeps credentials until shortly before they expire. */
export function untilExpiry<T extends { expiration?: Date }>(fetch: () => Promise<T>): () => Promise<T> {
  let current: Promise<T> | undefined;
  let renewAt = 0;
  const renew = async (): Promise<T> => {
    renewAt = Infinity;
    try {
      const credentials = await fetch();
      renewAt = (credentials.expiration?.getTime() ?? Infinity) - RENEW_BEFORE * 1000;
      return credentials;
    } catch (error) {
      renewAt = 0;
      throw error;
    }
  };
  return () => (current = current && Date.now() < renewAt ? current : renew());
}
