// The files that `jmp` reads.
import { stringify } from 'yaml';
import { LEASE_API_VERSION } from '../../domain/names.ts';
import type { DeviceCredential } from '../../../../generated/models.ts';

export interface Identity extends DeviceCredential {
  namespace: string;
  name: string;
}

/** A client imports the classes that an exporter names, so by default only those of driver packages. */
export function clientConfigText(identity: Identity, { allow = ['jumpstarter_driver_*'], unsafe = false }): string {
  return configText('ClientConfig', identity, { drivers: { allow, unsafe } });
}

/** `drivers` has the class of each driver by its name. */
export function exporterConfigText(identity: Identity, drivers: Record<string, string> = {}): string {
  const exported = Object.entries(drivers).map(([name, type]) => [name, { type }] as const);
  return configText('ExporterConfig', identity, {
    // By default `jmp run` quits after five quick failures, which is some seconds without the hub.
    failureDetection: { rapidFailureWindow: 0 },
    export: exported.length > 0 ? Object.fromEntries(exported) : undefined,
  });
}

function configText(kind: string, { namespace, name, endpoint = '', token, ca }: Identity, keys: object): string {
  const tls = { ca: ca === undefined ? undefined : Buffer.from(ca).toString('base64'), insecure: false };
  const config = { apiVersion: LEASE_API_VERSION, kind, metadata: { namespace, name }, endpoint, tls, token, ...keys };
  // `jmp` reads YAML 1.1, in which a name such as `no` needs quotes.
  return stringify(config, { version: '1.1', lineWidth: 0 });
}
