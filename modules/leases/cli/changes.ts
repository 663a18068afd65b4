import type { Lease, LeaseUpdate } from '../../../generated/models.ts';
import { bodyOf, HubError } from '../../../platform/adapters/hub/client.ts';
import { UsageError } from '../../../platform/cli/arguments.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { formatDuration, formatTime, parseTime } from '../../../platform/domain/time.ts';
import { etagOf } from '../../../platform/domain/versions.ts';
import { leaseName, pathTo, reasonOf, withLab, type Lab } from './connection.ts';
import { endOf, lengthOf, newsOf } from './describe.ts';
import type { LeaseFlags } from './options.ts';
import { print } from './output.ts';
import { readLease } from './reads.ts';

export interface ExtendFlags extends LeaseFlags {
  by?: number;
  until?: number;
  duration?: number;
  shorten?: boolean;
}

export interface ShareFlags extends LeaseFlags {
  remove?: boolean;
}

export function extend(given: string | undefined, flags: ExtendFlags): Promise<void> {
  const name = leaseName(given);
  if ((flags.by ?? flags.until ?? flags.duration) === undefined) {
    throw new UsageError('Say how much longer, as in --by 30m. --until and --duration set the end instead.');
  }
  return withLab(flags, async (lab) => {
    const lease = await (flags.by ? update(lab, name, { extendBy: `${flags.by}s` }) : setEnd(lab, name, flags));
    const [end, length = ''] = [endOf(lease), lease.spec.duration];
    const outcome = end ? `now ends at ${end}, after ${length} in all` : `will last ${length} from its grant`;
    await print(flags, lease, () => [lease.status.ended ? `${name} has ended.` : `${name} ${outcome}.`]);
  });
}

/** A duration counts from the start, so one that was meant as "this much more" would cut the lease short. */
async function setEnd(lab: Lab, name: string, flags: ExtendFlags): Promise<Lease> {
  const lease = await readLease(lab, name);
  if (lease.status.ended) throw new SetupError(`${name} has ended. ${newsOf(lease)}`);
  const duration = flags.duration ?? lengthUntil(lease, flags.until ?? 0);
  if (duration < lengthOf(lease) && !flags.shorten) {
    throw new SetupError(
      `That would shorten ${name} from ${formatDuration(lengthOf(lease))} to ${formatDuration(duration)}. ` +
        'Add time with --by, or confirm with --shorten.',
    );
  }
  return update(lab, name, { spec: { duration: `${duration}s` } }, etagOf(lease.metadata.generation));
}

function lengthUntil(lease: Lease, until: number): number {
  const end = endOf(lease);
  if (end === undefined) throw new SetupError('The lease still waits, so it has no end yet. Use --by or --duration.');
  const start = parseTime(end) - lengthOf(lease);
  if (until >= start + 1) return Math.floor(until - start);
  throw new UsageError(`--until must be after the lease's start, ${formatTime(start)}.`);
}

export function share(name: string, clients: string[], flags: ShareFlags): Promise<void> {
  return withLab(flags, async (lab) => {
    const lease = await update(lab, name, flags.remove ? { removeSharedWith: clients } : { addSharedWith: clients });
    await print(flags, lease, () => [`${name} is shared with ${lease.spec.sharedWith?.join(', ') ?? 'nobody'}.`]);
  });
}

export function transfer(name: string, client: string, flags: LeaseFlags): Promise<void> {
  if (!client) throw new UsageError('Name the new owner.');
  return withLab(flags, async (lab) => {
    const lease = await update(lab, name, { spec: { clientRef: { name: client } } });
    await print(flags, lease, () => [`${name} now belongs to ${client}.`]);
  });
}

/** One lease that is refused does not keep the others from being released. */
export function release(given: string[], flags: LeaseFlags): Promise<void> {
  const names = given.length > 0 ? given : [leaseName(undefined)];
  return withLab(flags, async (lab) => {
    const items: Lease[] = [];
    const refusals: string[] = [];
    for (const name of names) {
      try {
        items.push(await releaseLease(lab, name));
      } catch (error) {
        if (!(error instanceof HubError && error.detail && [400, 403, 404].includes(error.status))) throw error;
        refusals.push(reasonOf(error));
      }
    }
    const data = names.length > 1 ? { items } : items[0];
    if (data)
      await print(flags, data, () => items.map((lease) => `${lease.metadata.name} has ended. ${newsOf(lease)}`));
    if (refusals.length > 0) throw new SetupError(refusals.join('\n'));
  });
}

export function releaseLease(lab: Lab, name: string, signal?: AbortSignal): Promise<Lease> {
  const params = { path: pathTo(lab, name) };
  return bodyOf(lab.hub.DELETE('/v1/namespaces/{namespace}/leases/{name}', { params, signal }));
}

function update(lab: Lab, name: string, body: LeaseUpdate, ifMatch?: string): Promise<Lease> {
  const params = { path: pathTo(lab, name), header: { 'If-Match': ifMatch } };
  return bodyOf(lab.hub.PATCH('/v1/namespaces/{namespace}/leases/{name}', { params, body }));
}
