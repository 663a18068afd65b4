import { isDeepStrictEqual } from 'node:util';
import type { ExporterAccessPolicy, ExporterAccessPolicyInput, LeaseSelector } from '../../../generated/models.ts';
import { bodyOf } from '../../../platform/adapters/hub/client.ts';
import { allPages } from '../../../platform/adapters/hub/paging.ts';
import { UsageError } from '../../../platform/cli/arguments.ts';
import { remark, tableOr } from '../../../platform/cli/output.ts';
import { formatSelector } from '../../../platform/domain/kubernetes/selector-text.ts';
import { etagOf } from '../../../platform/domain/versions.ts';
import { readAccessPolicies } from '../adapters/jumpstarter/policy-file.ts';
import { pathTo, withNamespace, type Lab } from './connection.ts';
import type { ObjectFlags } from './options.ts';
import { print } from './output.ts';

export interface ApplyFlags extends ObjectFlags {
  file: string;
}

const ALL = '/v1/namespaces/{namespace}/access-policies';
const ONE = '/v1/namespaces/{namespace}/access-policies/{name}';
const COLUMNS = ['Name', 'Exporters', 'Clients', 'Priority', 'Longest', 'Spot'].map((title) => ({ title }));

export function list(flags: ObjectFlags): Promise<void> {
  return withNamespace(flags, async ({ hub, namespace }) => {
    const items = await allPages((query) => bodyOf(hub.GET(ALL, { params: { path: { namespace }, query } })));
    const whenEmpty = 'No access policies, so every client may lease every exporter.';
    await print(flags, { items }, () => tableOr(whenEmpty, COLUMNS, items.flatMap(rowsOf)));
  });
}

export function apply(flags: ApplyFlags): Promise<void> {
  const policies = readAccessPolicies(flags.file);
  const named = [flags.namespace, ...policies.map(({ metadata }) => metadata.namespace)];
  const [namespace, other] = new Set(named.filter((name) => name !== undefined));
  if (other)
    throw new UsageError(`Apply to one namespace at a time: this is for both ${namespace ?? ''} and ${other}.`);
  return withNamespace({ ...flags, namespace }, async (lab) => {
    const items: ExporterAccessPolicy[] = [];
    for (const policy of policies) items.push(await put(lab, policy));
    await print(flags, { items }, () => []);
  });
}

/** Says what it did at once, so that a later failure does not hide it. */
async function put(lab: Lab, body: ExporterAccessPolicyInput): Promise<ExporterAccessPolicy> {
  const { hub, namespace } = lab;
  const path = pathTo(lab, body.metadata.name ?? '');
  const done = (verb: string, policy: ExporterAccessPolicy): ExporterAccessPolicy => {
    remark(`${verb} the access policy ${path.name} in ${namespace}.`);
    return policy;
  };
  const found = await hub.GET(ONE, { params: { path } });
  if (found.response.status === 404) {
    return done('Created', await bodyOf(hub.POST(ALL, { params: { path: { namespace } }, body })));
  }
  const before = await bodyOf(found);
  if (isDeepStrictEqual([before.spec, before.metadata.labels], [body.spec, body.metadata.labels ?? {}])) {
    return done('Kept', before);
  }
  const params = { path, header: { 'If-Match': etagOf(before.metadata.generation) } };
  return done('Replaced', await bodyOf(hub.PUT(ONE, { params, body })));
}

export function remove(name: string, flags: ObjectFlags): Promise<void> {
  return withNamespace(flags, async (lab) => {
    const params = { path: pathTo(lab, name) };
    const before = await bodyOf(lab.hub.GET(ONE, { params }));
    await bodyOf(lab.hub.DELETE(ONE, { params }));
    await print(flags, before, () => [`Deleted the access policy ${name}.`]);
  });
}

function rowsOf({ metadata, spec: { exporterSelector, policies = [] } }: ExporterAccessPolicy): string[][] {
  const whom = (selector: LeaseSelector = {}): string => formatSelector(selector) || 'all';
  const rules = policies.length > 0 ? policies : [{}];
  return rules.map(({ from = [], priority = 0, maximumDuration = '-', spotAccess }) => [
    metadata.name,
    whom(exporterSelector),
    from.map(({ clientSelector }) => whom(clientSelector)).join(' or ') || 'none',
    String(priority),
    maximumDuration,
    spotAccess ? 'yes' : 'no',
  ]);
}
