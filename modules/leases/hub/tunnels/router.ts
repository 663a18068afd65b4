import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '../../../../platform/domain/problem.ts';
import type { Secrets } from '../../../../platform/hub/secrets.ts';
import { forwardToPeer } from '../../adapters/tunnels/peer.ts';
import { MOST_TUNNELS, type Ticket, type TunnelPlace } from '../../domain/tunnels.ts';
import { openTicket } from './offers.ts';
import { Tunnel, type TunnelEnd } from './tunnel.ts';

export interface RouterSetup {
  secrets: Secrets;
  /** Where `jmp` opens its streams. */
  endpoint: string;
  /** Where other replicas reach this one. */
  address: string;
  /** The PEM of the authority behind their certificates. Absent when there can be no others. */
  authority?: string;
}

export interface Arrival extends TunnelEnd {
  token: string;
  isForwarded: boolean;
}

export function shuttingDown(): Problem {
  return new Problem(503, 'shutting_down', 'This hub is shutting down. Try again.');
}

/** This replica's tunnels, and the streams that it passes on to other replicas. */
export class Router {
  readonly #setup: RouterSetup;
  readonly #replica = randomUUID();
  readonly #tunnels = new Map<string, { tunnel: Tunnel; leaseUid: string }>();
  #forwarded = 0;
  #isDraining = false;

  constructor(setup: RouterSetup) {
    this.#setup = setup;
  }

  get endpoint(): string {
    return this.#setup.endpoint;
  }

  get isDraining(): boolean {
    return this.#isDraining;
  }

  get counts(): { unpaired: number; open: number; forwarded: number } {
    const open = [...this.#tunnels.values()].filter(({ tunnel }) => tunnel.isPaired).length;
    return { unpaired: this.#tunnels.size - open, open, forwarded: this.#forwarded };
  }

  create(leaseUid: string): { tunnel: Tunnel; place: TunnelPlace } {
    if (this.#isDraining) throw shuttingDown();
    this.#requireRoom();
    const ofLease = [...this.#tunnels.values()].filter((entry) => entry.leaseUid === leaseUid);
    const { perLease, unpairedPerLease } = MOST_TUNNELS;
    if (ofLease.length >= perLease) throw tooMany(`A lease may have ${perLease} tunnels. Close some first.`);
    if (ofLease.filter(({ tunnel }) => !tunnel.isPaired).length >= unpairedPerLease) {
      throw tooMany(`${unpairedPerLease} tunnels of this lease still wait for a peer. Use those, or try again later.`);
    }
    const tunnel = new Tunnel();
    this.#tunnels.set(tunnel.id, { tunnel, leaseUid });
    tunnel.closed.addEventListener('abort', () => this.#tunnels.delete(tunnel.id));
    return { tunnel, place: { tunnel: tunnel.id, replica: this.#replica, address: this.#setup.address } };
  }

  /** Settles when the tunnel that the token is for has closed. */
  join(arrival: Arrival): Promise<void> {
    const ticket = openTicket(this.#setup.secrets, arrival.token);
    if (ticket.replica !== this.#replica) return this.#forward(ticket, arrival);
    const entry = this.#tunnels.get(ticket.tunnel);
    if (!entry) throw new Problem(401, 'unauthorized', 'The tunnel of this router token has closed. Dial again.');
    return entry.tunnel.join(ticket.side, arrival);
  }

  refuseNewTunnels(): void {
    this.#isDraining = true;
  }

  /** Gives up after some seconds. */
  async waitUntil(isDone: (counts: Router['counts']) => boolean, patience: number): Promise<void> {
    const deadline = performance.now() + patience * 1000;
    while (!isDone(this.counts) && performance.now() < deadline) await sleep(50);
  }

  close(): void {
    for (const { tunnel } of this.#tunnels.values()) tunnel.fail(shuttingDown());
  }

  async #forward({ address }: Ticket, { isForwarded, ...arrival }: Arrival): Promise<void> {
    const { authority } = this.#setup;
    if (isForwarded || !authority) {
      const message = `The hub that held this tunnel is not at ${address}. It has restarted, or its --grpc-peer-address is wrong.`;
      throw new Problem(503, 'replica_gone', message);
    }
    this.#requireRoom();
    this.#forwarded++;
    await forwardToPeer({ ...arrival, address, authority }).finally(() => this.#forwarded--);
  }

  #requireRoom(): void {
    if (this.#tunnels.size + this.#forwarded >= MOST_TUNNELS.inAll) {
      throw tooMany(`This replica carries its limit of ${MOST_TUNNELS.inAll} tunnels. Try again later.`);
    }
  }
}

function tooMany(message: string): Problem {
  return new Problem(429, 'too_many_tunnels', message);
}
