import { BlockList, isIP } from 'node:net';

/** Cloud metadata services answer here, and hand out credentials to whoever asks. */
const LINK_LOCAL = new BlockList();
LINK_LOCAL.addSubnet('169.254.0.0', 16, 'ipv4');
LINK_LOCAL.addSubnet('fe80::', 10, 'ipv6');
LINK_LOCAL.addAddress('fd00:ec2::254', 'ipv6');

export function isLinkLocal(host: string): boolean {
  return contains(LINK_LOCAL, host);
}

export function isLoopback(host: string): boolean {
  const address = withoutBrackets(host);
  return address === 'localhost' || matches('127.0.0.0/8', address) || matches('::1', address);
}

/** `pattern` is a host name, a `*.suffix`, an address or a CIDR range. No name is looked up. */
export function matches(pattern: string, host: string): boolean {
  const [address = '', bits] = pattern.split('/');
  if (!isIP(address)) return pattern.startsWith('*.') ? host.endsWith(pattern.slice(1)) : pattern === host;
  const range = new BlockList();
  if (bits === undefined) range.addAddress(address, familyOf(address));
  else if (isPrefixLength(bits, address)) range.addSubnet(address, Number(bits), familyOf(address));
  return contains(range, host);
}

export function withoutBrackets(host: string): string {
  return host.replace(/^\[(.*)\]$/, '$1');
}

function isPrefixLength(bits: string, address: string): boolean {
  return /^\d+$/.test(bits) && Number(bits) <= (isIP(address) === 6 ? 128 : 32);
}

function contains(range: BlockList, host: string): boolean {
  return isIP(host) !== 0 && range.check(host, familyOf(host));
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return isIP(address) === 6 ? 'ipv6' : 'ipv4';
}
