import { isIPv6 } from 'node:net';
import { hostname, networkInterfaces } from 'node:os';
import type { Address } from '../../../../platform/cli/arguments.ts';
import type { GrpcConfig } from '../context.ts';

const EVERY_INTERFACE = ['0.0.0.0', '::'];

export function formatAddress({ host, port }: Address): string {
  return `${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

/** The host that goes into config files and into the certificate. */
export function advertisedHost({ listen, advertise }: GrpcConfig, publicUrl: URL | undefined): string {
  if (advertise) return advertise.host;
  if (!EVERY_INTERFACE.includes(listen.host)) return listen.host;
  return publicUrl?.hostname.replace(/^\[(.*)\]$/, '$1') ?? hostname();
}

/** Where other replicas reach this one, unless a flag says. In a pod that is the pod's IP address. */
export function ownHost({ host }: Address): string {
  if (!EVERY_INTERFACE.includes(host)) return host;
  const addresses = Object.values(networkInterfaces())
    .flatMap((entries = []) => entries)
    .filter(({ internal, scopeid }) => !internal && !scopeid);
  const usable = addresses.find(({ family }) => family === 'IPv4') ?? (host === '::' ? addresses[0] : undefined);
  return usable?.address ?? '127.0.0.1';
}
