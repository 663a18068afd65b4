import type { ThrottledContainer } from '../../../../generated/models.ts';
import { bodyOf, type HubClient } from '../../../../platform/adapters/hub/client.ts';
import { groupBy } from '../../../../platform/domain/collections.ts';
import { MINUTE } from '../../../../platform/domain/time.ts';
import { THROTTLING_WINDOW } from '../../domain/applying/starvation.ts';
import { windowOf, type Throttling, type ThrottlingRequest, type ThrottlingSource } from './source.ts';

const FRESH_FOR = MINUTE;

type ByPod = Map<string, ThrottledContainer[]>;

/** Asks the hub's store. Every change that is older than the window shares one answer for the whole cluster. */
export class HubThrottling implements ThrottlingSource {
  readonly #hub: HubClient;
  readonly #cluster: string;
  readonly #signal: AbortSignal;
  #shared?: { askedAt: number; answer: Promise<ByPod> };

  constructor(hub: HubClient, cluster: string, signal: AbortSignal) {
    this.#hub = hub;
    this.#cluster = cluster;
    this.#signal = signal;
  }

  async read(request: ThrottlingRequest): Promise<Throttling[]> {
    const { namespace, pods, containers, since, now } = request;
    const seconds = windowOf(request);
    // A store has no rate for less.
    if (seconds < MINUTE) return [];
    const isOld = now - FRESH_FOR - THROTTLING_WINDOW >= since;
    const answer = await (isOld ? this.#sharedAnswer(now) : this.#ask({ seconds, namespace }));
    return pods
      .flatMap(({ name }) => answer.get(`${namespace}/${name}`) ?? [])
      .filter(({ container }) => containers.includes(container));
  }

  #sharedAnswer(now: number): Promise<ByPod> {
    if (!this.#shared || now - this.#shared.askedAt >= FRESH_FOR) {
      this.#shared = { askedAt: now, answer: this.#ask({ seconds: THROTTLING_WINDOW }) };
    }
    return this.#shared.answer;
  }

  async #ask(query: { seconds: number; namespace?: string }): Promise<ByPod> {
    const params = { path: { cluster: this.#cluster }, query };
    const { items } = await bodyOf(
      this.#hub.GET('/v1/clusters/{cluster}/throttling', { params, signal: this.#signal }),
    );
    return groupBy(items, ({ namespace, pod }) => `${namespace}/${pod}`);
  }
}
