// A client asks for a tunnel, its exporter hears of it, and it stays open for as long as both have a right to it.
import { Problem } from '../../../../platform/domain/problem.ts';
import { leaseEnded, mayConnect, requireConnectable, requireHolder } from '../../domain/access.ts';
import type { GrantedLease, Lab } from '../../domain/lab.ts';
import { find } from '../../domain/objects.ts';
import { noteUse } from '../activity.ts';
import { isCurrent, type DeviceIdentity } from '../authentication.ts';
import type { LeasesHub } from '../context.ts';
import { follow, keepChecking } from '../following.ts';
import type { LabView } from '../labs.ts';
import { requireLease } from '../reading.ts';
import { listenForOffers, offerTunnel, sealTicket } from './offers.ts';
import type { Router } from './router.ts';

/** Seconds that a Dial waits for an exporter to get ready, or to come back from a lost connection, as at a restart. */
const PATIENCE = 5;

export interface TunnelRequest {
  identity: DeviceIdentity;
  leaseName: string;
  signal: AbortSignal;
}

/** Returns the client's router token, once the exporter has been sent its own. */
export async function dial(hub: LeasesHub, router: Router, request: TunnelRequest): Promise<string> {
  const { identity: client, signal } = request;
  const { lease, lab } = await untilConnectable(hub, request);
  const { tunnel, place } = router.create(lease.uid);
  const parties = { client, lease, exporterToken: find(lab, 'exporters', lease.exporter).tokenHash };
  tunnel.closed.addEventListener('abort', noteUse(hub, client.namespace, lease));
  keepChecking(hub, client.namespace, tunnel.closed, (now) => requireRight(hub, now, parties)).catch(tunnel.fail);

  try {
    if (!(await offerTunnel(hub, lease.uid, place, signal)) || signal.aborted) {
      throw new Problem(503, 'not_listening', `The exporter ${lease.exporter} is not listening for connections.`);
    }
  } catch (error) {
    tunnel.fail(error);
    throw error;
  }
  return sealTicket(hub.secrets, { ...place, side: 'client' });
}

/** The exporter's router token for each Dial. It outlasts the lease, as `jmp` counts any end of it as a failure. */
export async function* listen(hub: LeasesHub, { identity, leaseName, signal }: TunnelRequest): AsyncIterable<string> {
  const { lab } = await hub.labs.read(identity.namespace);
  const lease = await requireLease(hub.db, lab, leaseName);
  requireHolder(lease, identity.name);
  for await (const place of listenForOffers(hub, lease.uid, signal)) {
    yield sealTicket(hub.secrets, { ...place, side: 'exporter' });
  }
}

async function untilConnectable(hub: LeasesHub, request: TunnelRequest): Promise<{ lease: GrantedLease; lab: Lab }> {
  const { identity, leaseName, signal } = request;
  let refusal = new Problem(409, 'exporter_not_ready', 'The exporter is not ready.');
  for await (const view of follow(hub, identity.namespace, [signal], PATIENCE)) {
    const lease = await requireLease(hub.db, view.lab, leaseName);
    try {
      return { lease: requireConnectable(view.lab, lease, identity.name, view), lab: view.lab };
    } catch (error) {
      if (!(error instanceof Problem && willPass(error, view, lease.exporter))) throw error;
      refusal = error;
    }
  }
  throw refusal;
}

function willPass({ code }: Problem, { lab, now, upSince }: LabView, exporter = ''): boolean {
  if (code !== 'exporter_offline') return code === 'exporter_not_ready';
  const { state, presenceAt } = find(lab, 'exporters', exporter);
  return state !== 'Offline' && now < Math.max(presenceAt, upSince) + PATIENCE;
}

async function requireRight(
  { db }: LeasesHub,
  lab: Lab,
  { client, lease, exporterToken }: { client: DeviceIdentity; lease: GrantedLease; exporterToken?: string },
): Promise<void> {
  const current = await requireLease(db, lab, lease.name);
  if (current.uid !== lease.uid) throw leaseEnded(lease);
  if (current.endedAt !== undefined) throw leaseEnded(current);
  if (!isCurrent(lab, client)) throw revoked(`client ${client.name}`);
  if (lab.exporters.get(lease.exporter)?.tokenHash !== exporterToken) throw revoked(`exporter ${lease.exporter}`);
  if (!mayConnect(lab, current, client.name)) {
    const message = `Permission denied: the lease ${lease.name} is no longer open to the client ${client.name}.`;
    throw new Problem(403, 'not_owner', message);
  }
}

function revoked(holder: string): Problem {
  return new Problem(401, 'invalid_token', `The token of the ${holder} was replaced.`);
}
