import type { Team } from '../../../generated/models.ts';
import { compareText } from '../../../platform/domain/collections.ts';
import { anyOf } from '../../../platform/domain/glob.ts';

/** In place of a team's id, for workloads that none owns. */
export const UNASSIGNED = 'unassigned';

export type OwnershipRules = Pick<Team, 'id' | 'namespaces' | 'namespaceLabels' | 'clusters' | 'ownerValues'>;

/** All about a workload that decides its team. */
export interface Placement {
  cluster: string;
  namespace: string;
  /** The value of its own owner label, or empty. */
  owner: string;
  namespaceLabels: Record<string, string>;
}

/** Compiles the rules once, for many workloads. */
export function teamChooser(teams: readonly OwnershipRules[], ownerLabel: string): (placement: Placement) => string {
  const byId = teams.toSorted((a, b) => compareText(a.id, b.id));
  // Later entries win: an id beats another team's alias, and of two teams with one alias the first has it.
  const named = new Map<string | undefined, string>([
    ...byId.toReversed().flatMap(({ id, ownerValues }) => ownerValues.map((value) => [value, id] as const)),
    ...byId.map(({ id }) => [id, id] as const),
  ]);
  const selectors = byId.map((team) => ({ id: team.id, selects: selectorOf(team) }));

  return (placement) =>
    named.get(placement.owner) ??
    named.get(placement.namespaceLabels[ownerLabel]) ??
    selectors.find(({ selects }) => selects(placement))?.id ??
    UNASSIGNED;
}

function selectorOf(team: OwnershipRules): (placement: Placement) => boolean {
  const labels = Object.entries(team.namespaceLabels);
  if (team.namespaces.length === 0 && labels.length === 0) return () => false;
  const [allowsCluster, allowsNamespace] = [anyOf(team.clusters), anyOf(team.namespaces)];
  return ({ cluster, namespace, namespaceLabels }) =>
    allowsNamespace(namespace) &&
    allowsCluster(cluster) &&
    labels.every(([key, value]) => namespaceLabels[key] === value);
}

export const DEFAULT_OWNER_LABEL = 'team';
