// The commands that clients and exporters, the members of a namespace, have in common.
import { InvalidArgumentError, type Command } from 'commander';
import {
  inNamespace,
  pair,
  pairs,
  withSelector,
  type NamespaceFlags,
  type ObjectFlags,
  type OutputFlags,
  type SelectorFlags,
} from './options.ts';

export interface IssueFlags extends NamespaceFlags {
  output: 'config' | 'token' | Exclude<OutputFlags['output'], 'table'>;
  label?: Record<string, string>;
}

export interface DeleteFlags extends ObjectFlags {
  force?: boolean;
}

export interface LabelChanges {
  set: Record<string, string>;
  remove: string[];
}

export interface MemberActions {
  create(name: string, flags: IssueFlags): Promise<void>;
  rotate(name: string, flags: IssueFlags): Promise<void>;
  list(flags: ObjectFlags & SelectorFlags): Promise<void>;
  get(name: string, flags: ObjectFlags): Promise<void>;
  label(name: string, changes: LabelChanges, flags: ObjectFlags): Promise<void>;
  remove(name: string, flags: DeleteFlags): Promise<void>;
}

interface Member {
  noun: string;
  /** Adds the options for its spec. */
  withSpec?: (command: Command) => Command;
  /** Adds the options for its config file. */
  withConfig: (command: Command) => Command;
  load: () => Promise<MemberActions>;
}

export function defineMember(command: Command, { noun, withSpec, withConfig, load }: Member): void {
  const about = (verb: string, description: string): Command =>
    command.command(verb).description(description).argument('<name>', `the ${noun}`);

  const create = about('create', 'create one, and print its config file for jmp');
  create.option('-l, --label <key=value>', 'what selectors and policies match; repeatable', pairs);
  inNamespace(withConfig(withSpec?.(create) ?? create), ['config', 'token', 'json', 'yaml', 'name']).action(
    async (name: string, flags: IssueFlags) => (await load()).create(name, flags),
  );
  const list = command.command('list').alias('ls').description(`list ${noun}s`);
  inNamespace(withSelector(list, 'only those with these labels')).action(async (flags: ObjectFlags & SelectorFlags) =>
    (await load()).list(flags),
  );
  inNamespace(about('get', 'show one')).action(async (name: string, flags: ObjectFlags) =>
    (await load()).get(name, flags),
  );
  const label = about('label', 'change its labels');
  inNamespace(label.argument('<labels...>', 'key=value sets a label, and key- removes it', labelChange)).action(
    async (name: string, changes: LabelChanges, flags: ObjectFlags) => (await load()).label(name, changes, flags),
  );
  const rotate = about('rotate', 'revoke its token, and print a config file with a new one');
  inNamespace(withConfig(rotate), ['config', 'token', 'json', 'yaml']).action(async (name: string, flags: IssueFlags) =>
    (await load()).rotate(name, flags),
  );
  const remove = about('delete', 'delete one, and revoke its token').option('--force', 'also if that ends leases');
  inNamespace(remove).action(async (name: string, flags: DeleteFlags) => (await load()).remove(name, flags));
}

function labelChange(text: string, { set, remove }: LabelChanges = { set: {}, remove: [] }): LabelChanges {
  if (text.includes('=')) return { set: pair(text, set), remove };
  if (text.endsWith('-')) return { set, remove: [...remove, text.slice(0, -1)] };
  throw new InvalidArgumentError('Write key=value to set a label, or key- to remove it.');
}
