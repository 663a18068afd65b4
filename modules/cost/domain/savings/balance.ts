// The balance of a workload: how much less one of its pods requests because of changes that are still in force.
import { ResourceName, type ContainerChange, type Event } from '../../../../generated/models.ts';
import { sumOf } from '../../../../platform/domain/collections.ts';
import { parseQuantity } from '../../../../platform/domain/quantity.ts';
import { HOUR, parseTime } from '../../../../platform/domain/time.ts';

/** Millicores and bytes. Negative where requests were raised. */
export type Balance = Record<ResourceName, number>;

/** What an event does to the balance. */
export interface Change extends Balance {
  id: string;
  time: number;
  /** The resources whose balance goes back to zero. */
  resets: readonly ResourceName[];
}

const NOTHING: Balance = { cpu: 0, memory: 0 };

/** Undefined for an event that has no bearing on savings. */
export function changeOf(event: Event): Change | undefined {
  const { type, resources = [], containers = [], details } = event;
  const when = { id: event.id.toLowerCase(), time: parseTime(event.time) };
  if (type === 'released') return { ...when, ...NOTHING, resets: resources.length > 0 ? resources : ResourceName };
  // A change that is taken back before it completed had no `applied`, so there is nothing to undo.
  const counts = type === 'applied' || (type === 'rolled_back' && details?.completed !== 'false');
  if (!counts) return undefined;
  // A change to one node group of a DaemonSet reaches only some of its pods.
  const podShare = Number(details?.podShare);
  const share = podShare >= 0 && podShare <= 1 ? podShare : 1;
  const total = (resource: ResourceName): number =>
    share * sumOf(containers, (container) => givenUp(container, resource));
  return { ...when, cpu: total('cpu'), memory: total('memory'), resets: [] };
}

function givenUp({ from, to }: ContainerChange, resource: ResourceName): number {
  const [before, after] = [from, to].map((side) => parseQuantity(side?.requests?.[resource] ?? '', resource));
  return before === undefined || after === undefined ? 0 : before - after;
}

export function closingBalance(changes: readonly Change[]): Balance {
  return inOrder(changes).reduce(applyChange, NOTHING);
}

/** The time-weighted mean of each hour from `from` on. Undefined for an hour in which the balance was never off zero. */
export function hourlyBalances(changes: readonly Change[], from: number, hours: number): (Balance | undefined)[] {
  const pending = inOrder(changes).reverse();
  let balance = NOTHING;
  return Array.from({ length: hours }, (_, hour) => {
    const end = from + (hour + 1) * HOUR;
    let weighted: Balance | undefined;
    for (let time = end - HOUR; time < end;) {
      for (let due = pending.at(-1); due && due.time <= time; due = pending.at(-1)) {
        balance = applyChange(balance, due);
        pending.pop();
      }
      const until = Math.min(pending.at(-1)?.time ?? end, end);
      if (balance.cpu !== 0 || balance.memory !== 0) weighted = addShare(weighted, balance, (until - time) / HOUR);
      time = until;
    }
    return weighted;
  });
}

/** Each once. Within one instant a release comes last, so that the order of arrival never matters. */
function inOrder(changes: readonly Change[]): Change[] {
  const distinct = new Map(changes.map((change) => [change.id, change]));
  return [...distinct.values()].sort((a, b) => a.time - b.time || a.resets.length - b.resets.length);
}

function applyChange(balance: Balance, change: Change): Balance {
  const after = (resource: ResourceName): number =>
    change.resets.includes(resource) ? 0 : balance[resource] + change[resource];
  return { cpu: after('cpu'), memory: after('memory') };
}

function addShare(sum: Balance | undefined, { cpu, memory }: Balance, share: number): Balance {
  return { cpu: (sum?.cpu ?? 0) + cpu * share, memory: (sum?.memory ?? 0) + memory * share };
}
