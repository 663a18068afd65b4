// Applies what a cluster says of its objects to a lab, for the agent and for an import.
import { v7 as uuid } from 'uuid';
import { freeLeaseName, readTokenOwners } from '../../../../db/leases/cluster.ts';
import { findLease } from '../../../../db/leases/leases.ts';
import type { LabReport, ReportedLease, ReportedRef, ReportOutcome } from '../../../../generated/models.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import {
  keepMissing,
  removeDefinition,
  standInForPolicy,
  takeDefinition,
  type ReportedDefinition,
  type Result,
} from '../../domain/cluster/definitions.ts';
import { removeLease, takeLeaseChange, takeNewLease } from '../../domain/cluster/leases.ts';
import type { Kind } from '../../domain/objects.ts';
import type { LabChange } from '../labs.ts';
import { newIdentity } from '../leases.ts';
import { requireTeam } from '../objects.ts';

export type Source = 'agent' | 'import';

/** A refusal becomes that object's outcome, and the others go on. */
export async function takeReport(change: LabChange, report: LabReport, source: Source): Promise<ReportOutcome[]> {
  const { tx, draft, now } = change;
  const { clients = [], exporters = [], leases = [], removed = [], missing = [] } = report;
  const outcomes: ReportOutcome[] = [];
  const attempt = async ({ kind, name, uid }: ReportedRef, step: () => Result | Promise<Result>): Promise<void> => {
    try {
      outcomes.push({ kind, name, uid, result: await step() });
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      outcomes.push({ kind, name, uid, result: 'refused', code: error.code, message: error.message });
    }
  };

  const hashes = [...clients, ...exporters].flatMap(({ token }) => token?.sha256 ?? []);
  const tokenOwners = await readTokenOwners(tx, hashes);
  for (const kind of ['policies', 'clients', 'exporters'] as const) {
    for (const item of report[kind] ?? []) {
      await attempt({ kind, ...item.metadata }, () => takeOne({ change, source, tokenOwners }, kind, item));
    }
  }
  if (source === 'agent') standInForRefused(change, report, outcomes);
  for (const ref of removed) {
    await attempt(ref, () =>
      ref.kind === 'leases' ? removeLease(draft, ref, now) : removeDefinition(draft, ref.kind, ref),
    );
  }
  for (const ref of missing)
    await attempt(ref, () => (ref.kind === 'leases' ? 'unchanged' : keepMissing(draft, ref.kind, ref)));
  for (const item of leases) await attempt({ kind: 'leases', ...item.metadata }, () => takeLease(change, item, source));
  return outcomes;
}

function standInForRefused({ draft, now }: LabChange, { policies = [] }: LabReport, outcomes: ReportOutcome[]): void {
  const refused = new Set(outcomes.filter(({ result }) => result === 'refused').map(({ uid }) => uid));
  for (const { metadata } of policies.filter((policy) => refused.has(policy.metadata.uid))) {
    standInForPolicy(draft, metadata, { origin: 'cluster', uid: uuid(), now });
  }
}

async function takeOne(
  { change, source, tokenOwners }: { change: LabChange; source: Source; tokenOwners: Map<string, string> },
  kind: Kind,
  item: ReportedDefinition,
): Promise<Result> {
  const { tx, draft, now } = change;
  if (kind === 'clients' && 'team' in item.spec) await requireTeam(tx, item.spec.team);
  const sha256 = kind === 'policies' ? undefined : item.token?.sha256;
  const holder = `${draft.namespace.name}/${kind}/${item.metadata.name}`;
  const isCopied = sha256 !== undefined && (tokenOwners.get(sha256) ?? holder) !== holder;
  if (isCopied && source === 'import') {
    throw new Problem(
      409,
      'token_in_use',
      'Its token belongs to another object too. Delete its Secret, or that object.',
    );
  }
  // The agent then finds that the Secret's token is not the hub's, and replaces it.
  const token = sha256 === undefined || isCopied ? undefined : item.token;
  const origin = source === 'agent' ? 'cluster' : 'hub';
  const result = takeDefinition(draft, kind, { ...item, token }, { origin, uid: uuid(), now });
  if (token) tokenOwners.set(token.sha256, holder);
  return result;
}

async function takeLease(change: LabChange, item: ReportedLease, source: Source): Promise<Result> {
  const { tx, draft, now } = change;
  const { name, uid, labels } = item.metadata;
  const active = draft.leases.get(name);
  const known = active ?? (await findLease(tx, draft.namespace.name, name));
  if (known?.clusterUid === uid)
    return known.endedAt === undefined ? takeLeaseChange(draft, known, item, now) : 'unchanged';
  if (known?.origin === 'hub') {
    throw new Problem(409, 'already_exists', `The lease ${name} was made through the hub. Choose another name.`);
  }
  if (active) {
    const message = `An earlier lease named ${name} is still active. Release it with "jmp delete leases ${name}".`;
    throw new Problem(409, 'name_in_use', message);
  }
  const identity = await newIdentity(change, { labels, origin: 'cluster' });
  takeNewLease(draft, { ...identity, name }, item, { now, isImport: source === 'import' });
  if (known) await freeLeaseName(tx, known);
  return 'created';
}
