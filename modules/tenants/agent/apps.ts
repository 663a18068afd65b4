// The exposure of a tenant's apps: a Certificate, and a listener on the shared Gateway.
import { keyOf } from '../../../platform/adapters/kubernetes/informer.ts';
import { SECRETS } from '../../../platform/adapters/kubernetes/resources.ts';
import { guardedPatch } from '../../../platform/agent/writes.ts';
import type { KubeObject } from '../../../platform/domain/kubernetes/objects.ts';
import { GATEWAYS } from '../adapters/custom-resources.ts';
import { addListener, removeListener, type ListenerChange } from '../domain/listeners.ts';
import { certificateOf, TENANT_LABEL } from '../domain/names.ts';
import type { Gateway, OwnedObject } from '../domain/objects.ts';
import { appsExposureOf, type AppsExposure } from '../domain/settings.ts';
import { keepOwned, listIfServed, removeOwned } from './owned.ts';
import { Refusal, type Pass } from './pass.ts';

/** It also removes what an earlier setting left elsewhere. Returns the Certificate, if apps are exposed. */
export async function exposeApps(pass: Pass): Promise<OwnedObject | undefined> {
  const { term, tenant, release } = pass;
  const apps = appsExposureOf(tenant, term.settings);
  const gateways = term.view.gateways.list();
  await removeListeners(
    pass,
    gateways.filter(({ metadata }) => !apps || keyOf(metadata) !== keyOf(apps.gateway)),
  );
  const certificate = await keepOwned(pass, 'Certificate');
  const secrets = term.view.secrets.byIndex('tenant', release.name);
  await removeKeys(
    pass,
    secrets.filter(({ metadata }) => metadata.namespace !== apps?.gateway.namespace),
  );
  if (apps) await keepListener(pass, apps);
  return certificate;
}

/** Whatever the settings are now. */
export async function hideApps(pass: Pass): Promise<void> {
  const { client } = pass.term;
  await removeListeners(pass, (await listIfServed(client, GATEWAYS)) ?? []);
  await removeOwned(pass, 'Certificate');
  await removeKeys(
    pass,
    await client.list(SECRETS, { labelSelector: `${TENANT_LABEL}=${pass.release.name}`, metadataOnly: true }),
  );
}

async function keepListener(pass: Pass, apps: AppsExposure): Promise<void> {
  const { client, view } = pass.term;
  const gateway = view.gateways.get(apps.gateway) ?? (await client.get(GATEWAYS, apps.gateway));
  if (!gateway)
    throw new Refusal(
      `The Gateway ${keyOf(apps.gateway)} does not exist. Create it, or correct --tenant-apps-gateway.`,
    );
  await change(pass, gateway, addListener(gateway, pass.release.name, apps));
}

async function removeListeners(pass: Pass, gateways: Gateway[]): Promise<void> {
  for (const gateway of gateways) await change(pass, gateway, removeListener(gateway, pass.release.name));
}

/** Tenants share the list, so a write names the version that it was made from. */
async function change({ term }: Pass, gateway: Gateway, wanted: ListenerChange): Promise<void> {
  if (wanted.kind === 'refuse') throw new Refusal(wanted.message);
  if (wanted.kind === 'write')
    await guardedPatch(term.client, term.view.gateways, gateway, { path: '/spec/listeners', value: wanted.listeners });
}

/** cert-manager leaves a Certificate's Secret behind. `secrets` have the tenant's label. */
async function removeKeys({ term, release }: Pass, secrets: KubeObject[]): Promise<void> {
  for (const { metadata } of secrets) {
    if (metadata.name === certificateOf(release.name))
      await term.client.delete(SECRETS, metadata, { uid: metadata.uid });
  }
}
