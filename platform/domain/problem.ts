/** A refusal that the caller can act on. `code` is stable; the message names the cause and the fix. */
export class Problem extends Error {
  readonly status: number;
  readonly code: string;

  constructor(status: number, code: string, message: string) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/** A mistake in how Allot was started or set up. It is shown without a stack trace. */
export class SetupError extends Error {}

export class RateLimited extends Problem {
  /** Whole seconds. */
  readonly retryAfter: number;

  constructor(cause: string, wait: number) {
    const retryAfter = Math.max(1, Math.ceil(wait));
    super(429, 'rate_limited', `${cause} Try again in ${retryAfter}s.`);
    this.retryAfter = retryAfter;
  }
}

/** Its message is for the user: it names the source, the cause and the fix, and holds no credentials. */
export class SourceError extends Error {}
