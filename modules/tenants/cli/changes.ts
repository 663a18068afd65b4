import { parseDocument } from 'yaml';
import type { Tenant, TenantResources, TenantSpecInput, TenantVCluster } from '../../../generated/models.ts';
import { bodyOf } from '../../../platform/adapters/hub/client.ts';
import { readFileOption, UsageError } from '../../../platform/cli/arguments.ts';
import { withHub } from '../../../platform/cli/connection.ts';
import { deadlineOf } from '../../../platform/cli/options.ts';
import { remark, show } from '../../../platform/cli/output.ts';
import { withPrompt } from '../../../platform/cli/prompt.ts';
import { isMapping } from '../../../platform/domain/json-data.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { formatTime, parseTime } from '../../../platform/domain/time.ts';
import { etagOf } from '../../../platform/domain/versions.ts';
import { unmetNeeds } from '../domain/budget.ts';
import { describeTenant } from './describe.ts';
import { defaultCluster, findTenant, pathOf } from './find.ts';
import type { ChangeFlags, CreateFlags, DeleteFlags, ExtendFlags, QuotaFlags } from './flags.ts';
import { settled, untilGone } from './wait.ts';

export function create(name: string, flags: CreateFlags): Promise<void> {
  const { displayName, owner, team, targetNamespace, cpu, memory, storage, kubernetesVersion, reason } = flags;
  const spec: TenantSpecInput = {
    ...{ displayName, owner, team, targetNamespace },
    resources: { cpu, memory, storage },
    vcluster: { kubernetesVersion, version: flags.chartVersion, valuesOverrides: readValues(flags.values) },
    expiresAt: deadlineOf(flags),
    deletionProtection: flags.protect,
  };
  return withHub(flags, async (hub) => {
    const path = { cluster: flags.cluster ?? (await defaultCluster(hub)) };
    const body = { metadata: { name }, spec, reason };
    const created = await bodyOf(hub.POST('/v1/clusters/{cluster}/tenants', { params: { path }, body }));
    warnIfTooSmall(spec.resources);
    await showTenant(await settled(hub, created, flags), flags);
    if (flags.output !== 'table') return;
    remark(
      `Next: ${flags.wait ? '' : `"allot tenant get ${name} --wait", then `}"allot tenant kubeconfig ${name} --merge".`,
    );
  });
}

export async function resize(name: string, flags: ChangeFlags & QuotaFlags): Promise<void> {
  const { cpu, memory, storage } = flags;
  if ((cpu ?? memory ?? storage) === undefined) throw new UsageError('Give --cpu, --memory or --storage.');
  const resources = { cpu, memory, storage };
  warnIfTooSmall(resources);
  await update(name, flags, () => ({ resources }));
}

export function extend(name: string, flags: ExtendFlags): Promise<void> {
  const { by, until, forever } = flags;
  if ((by ?? until ?? forever) === undefined) throw new UsageError('Give --by, --until or --forever.');
  return update(name, flags, ({ spec }) => {
    if (by === undefined) return { expiresAt: deadlineOf({ until }) ?? null };
    if (!spec.expiresAt) throw new SetupError(`${name} does not expire. To give it an expiry, use --until.`);
    return { expiresAt: formatTime(Math.max(parseTime(spec.expiresAt), Date.now() / 1000) + by) };
  });
}

export function update(name: string, flags: ChangeFlags, changeOf: (tenant: Tenant) => TenantSpecInput): Promise<void> {
  return withHub(flags, async (hub) => {
    const before = await findTenant(hub, name, flags.cluster);
    const params = { path: pathOf(before), header: { 'If-Match': etagOf(before.version) } };
    const body = { spec: changeOf(before), reason: flags.reason };
    const after = await bodyOf(hub.PATCH('/v1/clusters/{cluster}/tenants/{name}', { params, body }));
    await showTenant(await settled(hub, after, flags), flags);
  });
}

export function adopt(name: string, flags: ChangeFlags): Promise<void> {
  return withHub(flags, async (hub) => {
    const params = { path: pathOf(await findTenant(hub, name, flags.cluster)) };
    const body = { reason: flags.reason };
    const adopted = await bodyOf(hub.POST('/v1/clusters/{cluster}/tenants/{name}/adopt', { params, body }));
    await showTenant(await settled(hub, adopted, flags), flags);
  });
}

export function remove(name: string, flags: DeleteFlags): Promise<void> {
  return withHub(flags, async (hub) => {
    const tenant = await findTenant(hub, name, flags.cluster);
    if (process.stdin.isTTY && !flags.yes && tenant.mayChange && !tenant.spec.deletionProtection) {
      const question = `This deletes ${name} in ${tenant.cluster} with all its data. Type its name to go on: `;
      const typed = await withPrompt((prompt) => prompt.ask(question));
      if (typed?.trim() !== name) throw new SetupError('That is not its name. Nothing was deleted.');
    }
    const params = { path: pathOf(tenant), header: { 'If-Match': etagOf(tenant.version) } };
    await bodyOf(hub.DELETE('/v1/clusters/{cluster}/tenants/{name}', { params, body: { reason: flags.reason } }));
    if (flags.wait) await untilGone(hub, tenant, flags);
    await show(flags, tenant, () => [`${flags.wait ? 'Deleted' : 'Deleting'} ${name} in ${tenant.cluster}.`]);
  });
}

function showTenant(tenant: Tenant, flags: ChangeFlags): Promise<void> {
  return show(flags, tenant, () => describeTenant(tenant));
}

function warnIfTooSmall(resources: TenantResources | undefined): void {
  const needs = unmetNeeds(resources);
  if (needs.length > 0)
    remark(`Warning: with the chart's own values, the control plane alone needs ${needs.join(', ')}.`);
}

function readValues(file: string | undefined): TenantVCluster['valuesOverrides'] {
  if (file === undefined) return undefined;
  // Helm reads YAML 1.1, in which `yes` and `off` are booleans.
  const document = parseDocument(readFileOption('--values', file), { version: '1.1', logLevel: 'silent' });
  // The parser's message would quote the file, which may hold passwords.
  const line = document.errors[0]?.linePos?.[0].line;
  if (line !== undefined) throw new UsageError(`--values is not valid YAML on line ${line}.`);
  const values: unknown = document.toJS() ?? {};
  if (!isMapping(values)) throw new UsageError('--values must hold a mapping, as a values.yaml does.');
  return values;
}
