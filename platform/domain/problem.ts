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
