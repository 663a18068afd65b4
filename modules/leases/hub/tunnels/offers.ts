// Gets a tunnel from the replica that answers a Dial to the one where the exporter listens.
import { randomUUID } from 'node:crypto';
import { addOffer, hasOffer, takeOffers, withdrawOffer } from '../../../../db/leases/tunnels.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { longPoll } from '../../../../platform/hub/long-poll.ts';
import type { Secrets } from '../../../../platform/hub/secrets.ts';
import type { TunnelPlace, Ticket } from '../../domain/tunnels.ts';
import type { LeasesHub } from '../context.ts';

/** Seconds. An exporter reports that it is ready and opens Listen at the same time, and reopens it within a second. */
const LISTENER_WAIT = 5;
const OFFER_AGAIN_AFTER = 2;
const OFFER_LIFETIME = 60;
const [OFFERED, TAKEN, LISTENING] = ['tunnel-offered', 'tunnel-taken', 'tunnel-listening'];

/** Whether a listener took it in time. */
export async function offerTunnel(
  hub: LeasesHub,
  leaseUid: string,
  place: TunnelPlace,
  signal: AbortSignal,
): Promise<boolean> {
  await addOffer(hub.db, leaseUid, place, OFFER_LIFETIME);
  const isTaken = await longPoll(hub, {
    wakeOn: { [TAKEN]: (tunnel) => tunnel === place.tunnel },
    lookEvery: OFFER_AGAIN_AFTER,
    wait: LISTENER_WAIT,
    signal,
    look: async () => {
      if (!(await hasOffer(hub.db, place.tunnel))) return true;
      // With every look, so that a lost hint is made up for and listeners need not poll.
      hub.hints.send(OFFERED, leaseUid);
      return undefined;
    },
  });
  return isTaken ?? !(await withdrawOffer(hub.db, place.tunnel));
}

/** Goes on until the signal, or until the lease has a newer listener: this one's connection may be dead by then. */
export async function* listenForOffers(
  hub: LeasesHub,
  leaseUid: string,
  signal: AbortSignal,
): AsyncIterable<TunnelPlace> {
  const self = `${leaseUid} ${randomUUID()}`;
  const news = { hasOffers: true, isReplaced: false, wake: (): void => undefined };
  const subscriptions = [
    hub.hints.listen(OFFERED, (key) => {
      if (key !== leaseUid) return;
      news.hasOffers = true;
      news.wake();
    }),
    hub.hints.listen(LISTENING, (key) => {
      if (!key.startsWith(`${leaseUid} `) || key === self) return;
      news.isReplaced = true;
      news.wake();
    }),
  ];
  signal.addEventListener('abort', () => {
    news.wake();
  });
  hub.hints.send(LISTENING, self);
  try {
    while (!signal.aborted) {
      // An error, because jmp reopens without a pause what ends well, and two copies of one exporter would spin.
      if (news.isReplaced)
        throw new Problem(412, 'superseded', 'The exporter has opened another Listen for this lease.');
      if (!news.hasOffers) {
        await new Promise<void>((resolve) => (news.wake = resolve));
        continue;
      }
      news.hasOffers = false;
      for (const place of await takeOffers(hub.db, leaseUid)) {
        hub.hints.send(TAKEN, place.tunnel);
        yield place;
      }
    }
  } finally {
    for (const unsubscribe of subscriptions) unsubscribe();
  }
}

const CONTEXT = 'tunnel ticket';

/** Encrypted, so every replica can read where a stream belongs, and nobody else can read or make a ticket. */
export function sealTicket(secrets: Secrets, ticket: Ticket): string {
  return secrets.seal(JSON.stringify(ticket), CONTEXT);
}

export function openTicket(secrets: Secrets, token: string): Ticket {
  try {
    return JSON.parse(secrets.open(token, CONTEXT)) as Ticket;
  } catch {
    throw new Problem(401, 'unauthorized', 'This is not a router token of this hub. Dial and Listen give one out.');
  }
}
