export interface NotificationsOptions {
  /** Lets a channel have an `http` URL. */
  allowHttp?: boolean;
  /** Messages a minute for each channel. */
  rateLimit?: number;
  /** Seconds until the first retry. Each further one waits twice as long. */
  firstRetry?: number;
  /** Seconds between two looks at the outbox. */
  pollEvery?: number;
}
