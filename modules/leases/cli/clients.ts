import type { ClientSpec, LeaseClient } from '../../../generated/models.ts';
import { UsageError } from '../../../platform/cli/arguments.ts';
import { clientConfigText } from '../adapters/jumpstarter/config-files.ts';
import type { IssueFlags } from './member-command.ts';
import { Members } from './members.ts';
import type { ObjectFlags } from './options.ts';
import { pairsText } from './output.ts';

export interface SpecFlags {
  user?: string;
  team?: string;
}

export interface ClientFlags extends IssueFlags, SpecFlags {
  allow?: string[];
  unsafe?: boolean;
}

export const clients = new Members<LeaseClient, ClientFlags>({
  noun: 'client',
  columns: ['User', 'Team', 'Labels'],
  fieldsOf: ({ metadata, spec }) => ({ User: spec.username, Team: spec.team, Labels: pairsText(metadata.labels) }),
  specOf,
  configText: clientConfigText,
  endsWith: ({ spec }, name) => spec.clientRef.name === name,
});

export function update(name: string, flags: ObjectFlags & SpecFlags): Promise<void> {
  if ((flags.user ?? flags.team) === undefined) throw new UsageError('Give --user or --team.');
  return clients.update(name, specOf(flags), flags);
}

/** Has a key for each flag that is given. An empty flag makes it undefined. */
function specOf({ user, team }: SpecFlags): ClientSpec {
  const spec: ClientSpec = {};
  if (user !== undefined) spec.username = user || undefined;
  if (team !== undefined) spec.team = team || undefined;
  return spec;
}
