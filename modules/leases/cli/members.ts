// What an admin does to clients and exporters alike.
import type { Exporter, Lease, LeaseClient } from '../../../generated/models.ts';
import { bodyOf } from '../../../platform/adapters/hub/client.ts';
import { allPages } from '../../../platform/adapters/hub/paging.ts';
import { isLoopback } from '../../../platform/adapters/outbound/hosts.ts';
import { remark, show, tableOr } from '../../../platform/cli/output.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { listSome } from '../../../platform/domain/text.ts';
import { etagOf } from '../../../platform/domain/versions.ts';
import type { Identity } from '../adapters/jumpstarter/config-files.ts';
import { pathTo, withNamespace, type Lab } from './connection.ts';
import type { DeleteFlags, IssueFlags, LabelChanges, MemberActions } from './member-command.ts';
import type { ObjectFlags, SelectorFlags } from './options.ts';
import { fieldLines, print } from './output.ts';
import { readLeases } from './reads.ts';

type Member = LeaseClient | Exporter;

interface MemberKind<T extends Member, Flags> {
  noun: 'client' | 'exporter';
  /** The fields that a list has room for, after the name. */
  columns: string[];
  fieldsOf: (member: T) => Record<string, string | undefined>;
  specOf?: (flags: Flags) => T['spec'];
  configText: (identity: Identity, flags: Flags) => string;
  /** Whether deleting the member ends the lease. */
  endsWith: (lease: Lease, name: string) => boolean;
}

export class Members<T extends Member, Flags extends IssueFlags> implements MemberActions {
  readonly #kind: MemberKind<T, Flags>;
  readonly #all: `/v1/namespaces/{namespace}/${'client' | 'exporter'}s`;

  constructor(kind: MemberKind<T, Flags>) {
    this.#kind = kind;
    this.#all = `/v1/namespaces/{namespace}/${kind.noun}s`;
  }

  create(name: string, flags: Flags): Promise<void> {
    const { noun, specOf } = this.#kind;
    return withNamespace(flags, async (lab) => {
      const { hub, namespace } = lab;
      const body = { metadata: { name, labels: flags.label }, spec: specOf?.(flags) };
      const created = await bodyOf(hub.POST(this.#all, { params: { path: { namespace } }, body }));
      remark(`Created the ${noun} ${name} in ${namespace}.`);
      const { output } = flags;
      if (output === 'config' || output === 'token') return this.#issue(lab, name, flags);
      await print({ output }, created, () => []);
      remark(`"allot ${noun} rotate ${name} -n ${namespace}" prints its config file.`);
    });
  }

  rotate(name: string, flags: Flags): Promise<void> {
    return withNamespace(flags, async (lab) => {
      await this.#issue(lab, name, flags);
      remark(`The old token of ${name} no longer works.`);
    });
  }

  list(flags: ObjectFlags & SelectorFlags): Promise<void> {
    const { noun, columns, fieldsOf } = this.#kind;
    return withNamespace(flags, async ({ hub, namespace }) => {
      const items = await allPages(async (page) => {
        const params = { path: { namespace }, query: { labelSelector: flags.selector, ...page } };
        return (await bodyOf(hub.GET(this.#all, { params }))) as { items: T[]; continue?: string };
      });
      const titles = ['Name', ...columns].map((title) => ({ title }));
      const rows = items.map((item) => {
        const fields = fieldsOf(item);
        return [item.metadata.name, ...columns.map((title) => fields[title] || '-')];
      });
      await print(flags, { items }, () => tableOr(`No ${noun}s.`, titles, rows));
    });
  }

  get(name: string, flags: ObjectFlags): Promise<void> {
    return withNamespace(flags, async (lab) => this.#print(await this.#read(lab, name), flags));
  }

  label(name: string, { set, remove }: LabelChanges, flags: ObjectFlags): Promise<void> {
    return this.#change(name, flags, ({ metadata, spec }) => {
      const kept = Object.entries(metadata.labels).filter(([key]) => !remove.includes(key));
      return { labels: { ...Object.fromEntries(kept), ...set }, spec };
    });
  }

  /** The fields that `changes` lacks stay as they are. */
  update(name: string, changes: T['spec'], flags: ObjectFlags): Promise<void> {
    return this.#change(name, flags, ({ metadata, spec }) => ({
      labels: metadata.labels,
      spec: { ...spec, ...changes },
    }));
  }

  remove(name: string, flags: DeleteFlags): Promise<void> {
    const { noun, endsWith } = this.#kind;
    return withNamespace(flags, async (lab) => {
      const member = await this.#read(lab, name);
      const leases = flags.force ? [] : (await readLeases(lab, {})).filter((lease) => endsWith(lease, name));
      if (leases.length > 0) {
        const names = listSome(leases.map(({ metadata }) => metadata.name));
        throw new SetupError(`That would end these leases: ${names}. Release them, or add --force.`);
      }
      await bodyOf(lab.hub.DELETE(`${this.#all}/{name}`, { params: { path: pathTo(lab, name) } }));
      await print(flags, member, () => [`Deleted the ${noun} ${name}.`]);
    });
  }

  async #issue(lab: Lab, name: string, flags: Flags): Promise<void> {
    const path = pathTo(lab, name);
    const credential = await bodyOf(lab.hub.POST(`${this.#all}/{name}/credential`, { params: { path } }));
    const { output } = flags;
    if (output === 'json' || output === 'yaml') await show({ output }, credential, () => []);
    else if (output === 'token') process.stdout.write(`${credential.token}\n`);
    else process.stdout.write(this.#kind.configText({ ...path, ...credential }, flags));
    remark('The token is shown only this once.', ...(output === 'config' ? warningsAbout(credential.endpoint) : []));
  }

  #change(
    name: string,
    flags: ObjectFlags,
    edit: (member: T) => { labels: Record<string, string>; spec: T['spec'] },
  ): Promise<void> {
    return withNamespace(flags, async (lab) => {
      const before = await this.#read(lab, name);
      const { labels, spec } = edit(before);
      const params = { path: pathTo(lab, name), header: { 'If-Match': etagOf(before.metadata.generation) } };
      const after = await bodyOf(lab.hub.PUT(`${this.#all}/{name}`, { params, body: { metadata: { labels }, spec } }));
      await this.#print(after as T, flags);
    });
  }

  async #read(lab: Lab, name: string): Promise<T> {
    return (await bodyOf(lab.hub.GET(`${this.#all}/{name}`, { params: { path: pathTo(lab, name) } }))) as T;
  }

  #print(member: T, flags: ObjectFlags): Promise<void> {
    const { name, namespace, creationTimestamp } = member.metadata;
    const created = `${creationTimestamp}, in the ${member.origin}`;
    return print(flags, member, () =>
      fieldLines({ Name: name, Namespace: namespace, ...this.#kind.fieldsOf(member), Created: created }),
    );
  }
}

function warningsAbout(endpoint: string | undefined): string[] {
  if (endpoint === undefined) return ['The endpoint is empty, as the hub runs with --disable-grpc. jmp needs gRPC.'];
  if (!isLoopback(new URL(`https://${endpoint}`).hostname)) return [];
  return [`${endpoint} works only on the hub's machine. For others, start it with --grpc-listen and --grpc-advertise.`];
}
