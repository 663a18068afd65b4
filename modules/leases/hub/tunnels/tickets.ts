import { Problem } from '../../../../platform/domain/problem.ts';
import type { Ticket } from '../../domain/tunnels.ts';
import type { Secrets } from '../../../../platform/hub/secrets.ts';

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
