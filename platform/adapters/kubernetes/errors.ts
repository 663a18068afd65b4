/** The API server refused a request, or did not answer it. */
export class KubeError extends Error {
  override readonly name = 'KubeError';
  /** The HTTP status. 0 means that no answer came, so a write may or may not have happened. */
  readonly status: number;
  /** Such as `Conflict`. With status 0: `Network`, `Timeout`, `Aborted` or `Credentials`. */
  readonly reason: string;
  /** The types of the causes in its details, such as `NodeCapacity`. */
  readonly causes: readonly string[];

  constructor(status: number, reason: string, message: string, causes: readonly string[] = []) {
    super(message);
    this.status = status;
    this.reason = reason;
    this.causes = causes;
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): error is KubeError {
  return error instanceof KubeError && statuses.includes(error.status);
}

/** The body of a refusal, and of a watch's ERROR event. */
export interface Status {
  code?: number;
  reason?: string;
  message?: string;
  details?: { causes?: { reason?: string }[] } | null;
}

export function refusal(status: number, body: string): KubeError {
  const { reason, message, details } = parseStatus(body);
  const causes = Array.isArray(details?.causes) ? details.causes.flatMap((cause) => cause.reason ?? []) : [];
  return new KubeError(status, reason ?? 'Unknown', message ?? `HTTP ${status}: ${body.trim().slice(0, 200)}`, causes);
}

/** A load balancer in between answers in its own format. */
function parseStatus(body: string): Status {
  try {
    return (JSON.parse(body) as Status | null) ?? {};
  } catch {
    return {};
  }
}
