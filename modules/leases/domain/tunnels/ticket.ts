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
