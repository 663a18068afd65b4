// Which hosts a URL from a user may lead to.
import { lookup } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { getOrCreate } from '../../domain/collections.ts';
import { unlessAborted } from '../waiting.ts';
import { HttpClient, type HttpRequest, type HttpResponse } from './client.ts';
import { isLinkLocal, matches, withoutBrackets } from './hosts.ts';

/** Behind a proxy, the local DNS may never answer for an outside name. */
const LOOKUP_PATIENCE_MS = 1000;
const LOOKUP_LIFETIME_MS = 60_000;

export class DestinationRefused extends Error {}

export class Destinations {
  readonly allowed: readonly string[];
  readonly #resolve: LookupFunction;
  readonly #client: HttpClient;
  /** The refusal, if any, of each name that was lately handed to a proxy. */
  readonly #proxiedNames = new Map<string, Promise<DestinationRefused | undefined>>();

  /** `allowed` holds host names, `*.suffix` patterns, addresses and CIDR ranges. Empty allows every host. */
  constructor(allowed: readonly string[] = [], resolve: LookupFunction = lookup) {
    this.allowed = allowed.map((entry) => withoutBrackets(entry.toLowerCase()));
    this.#resolve = resolve;
    this.#client = new HttpClient({ lookup: this.lookup });
  }

  /** Decides before any name is looked up, so a refused host causes no traffic at all. */
  check(url: URL): void {
    const host = withoutBrackets(url.hostname);
    if (this.allowed.length > 0 && !this.allowed.some((entry) => matches(entry, host))) {
      throw new DestinationRefused(`${host} is not on the list given with --outbound-allow`);
    }
    if (isLinkLocal(host)) throw new DestinationRefused(`${host} is a link-local address`);
  }

  /** For the socket to use: it connects to the very addresses that were checked. */
  readonly lookup: LookupFunction = (hostname, options, callback) => {
    this.#resolve(hostname, options, (error, found, family) => {
      const addresses = error ? [] : typeof found === 'string' ? [found] : found.map(({ address }) => address);
      const refused = addresses.some(isLinkLocal);
      callback(refused ? new DestinationRefused(`${hostname} leads to a link-local address`) : error, found, family);
    });
  };

  /** Rejects with DestinationRefused, having sent nothing, if the request may not go where it asks to. */
  async send(request: HttpRequest): Promise<HttpResponse> {
    const { url, proxy, signal } = request;
    this.check(url);
    if (proxy && !isIP(withoutBrackets(url.hostname))) {
      const lookedUp = this.#refusalOf(url.hostname);
      const refusal = await (signal ? unlessAborted(lookedUp, signal) : lookedUp);
      if (refusal) throw refusal;
    }
    return this.#client.send(request);
  }

  /** A proxy does not say where a name led it, so we look too. A name that only the proxy can resolve passes. */
  #refusalOf(hostname: string): Promise<DestinationRefused | undefined> {
    return getOrCreate(this.#proxiedNames, hostname, () => {
      setTimeout(() => this.#proxiedNames.delete(hostname), LOOKUP_LIFETIME_MS).unref();
      return new Promise((resolve) => {
        const patience = setTimeout(resolve, LOOKUP_PATIENCE_MS, undefined);
        this.lookup(hostname, { all: true }, (error) => {
          const refusal = error instanceof DestinationRefused ? error : undefined;
          clearTimeout(patience);
          resolve(refusal);
          // An answer that comes too late for this request still counts for the next.
          if (refusal && this.#proxiedNames.has(hostname)) this.#proxiedNames.set(hostname, Promise.resolve(refusal));
        });
      });
    });
  }
}
