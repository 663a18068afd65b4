import { onAbort } from '../adapters/waiting.ts';

export interface Renewal {
  /** Seconds. */
  every: number;
  /** Resolves to false once the claim has passed to another replica. */
  renew: () => Promise<boolean>;
  onError: (error: unknown) => void;
}

/** Keeps a claim in the database alive during the work, whose signal fires when the claim is lost or the hub stops. */
export async function whileClaimed<T>(
  { every, renew, onError }: Renewal,
  stopping: AbortSignal,
  work: (cancelled: AbortSignal) => Promise<T>,
): Promise<T> {
  const cancel = new AbortController();
  const renewOrCancel = async (): Promise<void> => {
    if (!(await renew())) cancel.abort();
  };
  const renewal = setInterval(() => void renewOrCancel().catch(onError), every * 1000);
  const stopListening = onAbort(stopping, () => {
    cancel.abort();
  });
  try {
    return await work(cancel.signal);
  } finally {
    clearInterval(renewal);
    stopListening();
  }
}
