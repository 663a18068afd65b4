// Who sees a lab, who acts as which Client, and who may connect to a device.
import type { Caller } from '../../../platform/domain/caller.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { listSome } from '../../../platform/domain/text.ts';
import { sharersOf } from './changes.ts';
import { expiryOf, givenUpAt } from './deadlines.ts';
import { hasFailed, isOnline } from './exporter-state.ts';
import { isHolding, type GrantedLease, type Lab, type LabClient, type LabLease } from './lab.ts';
import { find } from './objects.ts';
import type { Moment } from './settings.ts';
import { formatMoment } from './times.ts';

export function requireVisible(caller: Caller, lab: Lab): void {
  const { name, team, cluster } = lab.namespace;
  if (caller.namespace !== undefined) {
    if (caller.namespace === name) return;
    throw new Problem(403, 'namespace_forbidden', `This token is for the namespace ${caller.namespace} only.`);
  }
  const { clusters, teams } = caller.scope;
  const isIn = (list: typeof teams, one?: string): boolean => list === 'all' || list.includes(one ?? '');
  if (!(isIn(clusters, cluster) && isIn(teams, team)) && ownClients(caller, lab).length === 0)
    throw noSuchNamespace(name);
}

export function noSuchNamespace(name: string): Problem {
  return new Problem(
    404,
    'not_found',
    `There is no namespace ${name}. An admin's first exporter or client in it creates it.`,
  );
}

/** The Client for a new lease: the one named, or else the caller's only one. */
export function clientFor(caller: Caller, lab: Lab, name: string | undefined): LabClient {
  if (name) return requireActingAs(caller, lab, name);
  const own = ownClients(caller, lab);
  if (own[0] && own.length === 1) return own[0];
  const choice =
    own.length === 0
      ? 'The caller has no Client of its own here'
      : `The caller has several Clients (${listSome(own.map((one) => one.name))})`;
  throw new Problem(400, 'invalid_client', `${choice}. Name one in spec.clientRef.name.`);
}

export function requireActingAs(caller: Caller, lab: Lab, name: string): LabClient {
  if (actsAs(caller, lab.clients.get(name))) return find(lab, 'clients', name);
  throw new Problem(403, 'client_forbidden', `The caller may not act as the client ${name.slice(0, 253)}.`);
}

export function requireOwner(caller: Caller, lab: Lab, lease: LabLease): void {
  if (actsAs(caller, lab.clients.get(lease.client))) return;
  throw new Problem(
    403,
    'not_owner',
    `The lease ${lease.name} belongs to the client ${lease.client}, who alone may change it.`,
  );
}

/** Also passes for a lease that held the exporter and has ended. */
export function requireHolder(lease: LabLease, exporter: string): void {
  if (lease.exporter === exporter) return;
  throw new Problem(409, 'not_holder', `The lease ${lease.name} does not hold ${exporter}.`);
}

export function leaseEnded({ name, endMessage = '' }: LabLease): Problem {
  return new Problem(409, 'lease_ended', `The lease ${name} has ended. ${endMessage} Create a new one.`);
}

/** Whether the client has a right to the device. It holds for as long as a tunnel may stay open. */
export function mayConnect(lab: Lab, lease: LabLease, client: string): boolean {
  return isHolding(lease) && (lease.client === client || sharersOf(lab, lease).includes(client));
}

/** Refuses with the reason. `exporter_not_ready` passes within moments, and the other codes do not. */
export function requireConnectable(lab: Lab, lease: LabLease, client: string, moment: Moment): GrantedLease {
  if (lease.endedAt !== undefined) throw leaseEnded(lease);
  if (!isHolding(lease)) throw new Problem(409, 'not_granted', `The lease ${lease.name} has no exporter yet.`);
  if (!mayConnect(lab, lease, client)) {
    throw new Problem(
      403,
      'not_owner',
      `Permission denied: the lease ${lease.name} belongs to the client ${lease.client}.`,
    );
  }
  if (expiryOf(lease) <= moment.now) throw leaseEnded({ ...lease, endMessage: 'Its time is up.' });

  const exporter = find(lab, 'exporters', lease.exporter);
  const { name, state, message = '' } = exporter;
  if (!isOnline(exporter)) {
    const [since, until] = [exporter.presenceAt, givenUpAt(exporter, moment)].map(formatMoment) as [string, string];
    throw new Problem(
      409,
      'exporter_offline',
      `The exporter ${name} has been offline since ${since}. The lease ends at ${until} unless it returns.`,
    );
  }
  const isServing = exporter.serving && exporter.lastLease === lease.uid;
  if (isServing && hasFailed(exporter))
    throw new Problem(409, 'hook_failed', `The exporter ${name} reports ${state}. ${message}`.trim());
  if (!isServing || state === 'Available')
    throw new Problem(409, 'exporter_not_ready', `The exporter ${name} is not ready.`);
  return lease;
}

function actsAs(caller: Caller, client: LabClient | undefined): boolean {
  return caller.grants.includes('admin') || (client !== undefined && isOwn(caller, client));
}

function ownClients(caller: Caller, lab: Lab): LabClient[] {
  return [...lab.clients.values()].filter((client) => isOwn(caller, client));
}

function isOwn({ client, session }: Caller, { uid, username }: LabClient): boolean {
  return client ? client.uid === uid : session !== undefined && session.user.username === username;
}
