import type { KubeClient } from '../adapters/kubernetes/client.ts';
import { hasStatus } from '../adapters/kubernetes/errors.ts';
import { resource } from '../adapters/kubernetes/resources.ts';
import { monotonicNow } from '../adapters/waiting.ts';
import { isSameJson } from '../domain/kubernetes/json.ts';
import type { KubeObject, ObjectName } from '../domain/kubernetes/objects.ts';

interface LeaseSpec {
  holderIdentity?: string;
  leaseDurationSeconds?: number;
  acquireTime?: string;
  renewTime?: string;
  leaseTransitions?: number;
}

interface Lease extends KubeObject {
  spec?: LeaseSpec;
}

export const LEASES = resource<Lease>('coordination.k8s.io/v1', 'Lease', 'leases');

/** One candidate's view of a Lease. It follows client-go's rules, so that the two can contend for the same one. */
export class LeaseLock {
  readonly #name: ObjectName;
  readonly #identity: string;
  readonly #duration: number;
  #lease: Lease | undefined;
  /** When this process saw the record change. The times inside it are from another clock, and are never compared. */
  #changedAt = 0;

  constructor(name: ObjectName, identity: string, duration: number) {
    this.#name = name;
    this.#identity = identity;
    this.#duration = Math.ceil(duration);
  }

  get holder(): string | undefined {
    return this.#lease?.spec?.holderIdentity;
  }

  /** Acquires or renews. False when another candidate holds the Lease; a 409 when one wrote first. */
  async tryToHold(client: KubeClient): Promise<boolean> {
    if (this.#lease && this.holder === this.#identity) {
      try {
        this.#observe(await client.replace(LEASES, this.#claimed(this.#lease)));
        return true;
      } catch (error) {
        if (!hasStatus(error, 404, 409)) throw error;
      }
    }

    const lease = await client.get(LEASES, this.#name);
    if (lease) this.#observe(lease);
    // Deleting a Lease does not stop its holder, so one that was seen is waited out even then.
    if (this.#isHeldByAnother()) return false;
    this.#observe(
      lease
        ? await client.replace(LEASES, this.#claimed(lease))
        : await client.create(LEASES, this.#claimed({ metadata: this.#name, spec: undefined })),
    );
    return true;
  }

  /** Lets the next candidate in without waiting. Only for when all work has stopped. */
  async release(client: KubeClient): Promise<void> {
    const lease = await client.get(LEASES, this.#name);
    if (lease?.spec?.holderIdentity !== this.#identity) return;
    const now = microTime();
    const spec = { ...lease.spec, holderIdentity: '', leaseDurationSeconds: 1, acquireTime: now, renewTime: now };
    this.#observe(await client.replace(LEASES, { ...lease, spec }));
  }

  #observe(lease: Lease): void {
    if (!isSameJson(lease.spec, this.#lease?.spec)) this.#changedAt = monotonicNow();
    this.#lease = lease;
  }

  #isHeldByAnother(): boolean {
    if (!this.holder || this.holder === this.#identity) return false;
    return monotonicNow() < this.#changedAt + (this.#lease?.spec?.leaseDurationSeconds ?? 0);
  }

  #claimed(lease: Lease): Lease {
    const now = microTime();
    const spec = {
      ...lease.spec,
      holderIdentity: this.#identity,
      leaseDurationSeconds: this.#duration,
      renewTime: now,
    };
    if (lease.spec?.holderIdentity === this.#identity) return { ...lease, spec };
    const leaseTransitions = lease.spec ? (lease.spec.leaseTransitions ?? 0) + 1 : 0;
    return { ...lease, spec: { ...spec, acquireTime: now, leaseTransitions } };
  }
}

/** The API server accepts exactly six decimals. */
function microTime(): string {
  return new Date().toISOString().replace('Z', '000Z');
}
