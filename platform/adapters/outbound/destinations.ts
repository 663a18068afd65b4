// Which hosts a URL from a user may lead to.
import { lookup } from 'node:dns';
import { BlockList, isIP, type LookupFunction } from 'node:net';

export class DestinationRefused extends Error {}

/** Cloud metadata services answer here, and hand out credentials to whoever asks. */
const METADATA = new BlockList();
METADATA.addSubnet('169.254.0.0', 16, 'ipv4');
METADATA.addSubnet('fe80::', 10, 'ipv6');
METADATA.addAddress('fd00:ec2::254', 'ipv6');

export class Destinations {
  readonly allowed: readonly string[];
  readonly #resolve: LookupFunction;

  /** `allowed` holds host names, `*.suffix` patterns, addresses and CIDR ranges. Empty allows every host. */
  constructor(allowed: readonly string[] = [], resolve: LookupFunction = lookup) {
    this.allowed = allowed.map((entry) => withoutBrackets(entry.toLowerCase()));
    this.#resolve = resolve;
  }

  /** Decides before any name is looked up, so a refused host causes no traffic at all. */
  check(url: URL): void {
    const host = withoutBrackets(url.hostname);
    if (this.allowed.length > 0 && !this.allowed.some((entry) => matches(entry, host))) {
      throw new DestinationRefused(`${host} is not on the list given with --outbound-allow`);
    }
    if (contains(METADATA, host)) throw new DestinationRefused(`${host} is a link-local address`);
  }

  /** For the socket to use: it connects to the very addresses that were checked. */
  readonly lookup: LookupFunction = (hostname, options, callback) => {
    this.#resolve(hostname, options, (error, found, family) => {
      const addresses = error ? [] : typeof found === 'string' ? [found] : found.map(({ address }) => address);
      const refused = addresses.some((address) => contains(METADATA, address));
      callback(refused ? new DestinationRefused(`${hostname} leads to a link-local address`) : error, found, family);
    });
  };
}

export function isLoopback(host: string): boolean {
  const address = withoutBrackets(host);
  return address === 'localhost' || matches('127.0.0.0/8', address) || matches('::1', address);
}

function matches(entry: string, host: string): boolean {
  const [address = '', bits] = entry.split('/');
  if (!isIP(address)) return entry.startsWith('*.') ? host.endsWith(entry.slice(1)) : entry === host;
  const range = new BlockList();
  if (bits === undefined) range.addAddress(address, familyOf(address));
  else range.addSubnet(address, Number(bits), familyOf(address));
  return contains(range, host);
}

function contains(range: BlockList, host: string): boolean {
  return isIP(host) !== 0 && range.check(host, familyOf(host));
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return isIP(address) === 6 ? 'ipv6' : 'ipv4';
}

function withoutBrackets(host: string): string {
  return host.replace(/^\[(.*)\]$/, '$1');
}
