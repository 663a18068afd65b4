export interface PricingOptions {
  /** The path of a static price file. It is read again at every refresh. */
  priceFile?: string;
  /** Whether AWS is asked for on-demand and spot prices. */
  aws?: boolean;
  /** Replaces the address of every AWS service. */
  awsEndpoint?: string;
  /** A Cost and Usage Report: a folder, a file or `s3://bucket/prefix`. */
  cur?: string;
  /** Seconds for which its rates serve while it cannot be read. */
  curMaxAge?: number;
}
