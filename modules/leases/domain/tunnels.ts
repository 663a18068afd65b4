// What lets one side into a tunnel, and the limits of tunnels.
import { MINUTE } from '../../../platform/domain/time.ts';

export type Side = 'client' | 'exporter';

/** Where a tunnel is: in the memory of the replica that answered the Dial. */
export interface TunnelPlace {
  tunnel: string;
  replica: string;
  /** Where the other replicas reach that one, as `host:port`. */
  address: string;
}

/** What a router token holds. It admits one stream to one side of one tunnel. */
export interface Ticket extends TunnelPlace {
  side: Side;
}

/** Each holds for one replica. */
export const MOST_TUNNELS = { unpairedPerLease: 32, perLease: 256, inAll: 4096 };

/** Seconds from the Dial. An exporter comes only when its beforeLease hook has finished, which can take long. */
export const ARRIVE_WITHIN = { client: MINUTE, exporter: 30 * MINUTE };

/** Bytes that a peer may have in flight. HTTP/2's own 64 KiB would hold an upload to 1.3 MB/s at 50 ms round trip. */
export const FLOW_WINDOW = 1024 * 1024;
