export interface ThrottlingRequest {
  namespace: string;
  pods: readonly { name: string; nodeName?: string }[];
  containers: readonly string[];
  since: number;
  now: number;
}

/** CFS periods in which the containers ran, and those of them in which they hit their CPU limit. */
export interface Throttling {
  periods: number;
  throttled: number;
}

export interface ThrottlingSource {
  /** Summed over the pods and containers. One without a CPU limit has no periods. */
  read(request: ThrottlingRequest): Promise<Throttling>;
}
