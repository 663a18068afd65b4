import type { TeamInput } from '../../../generated/models.ts';
import { unique } from '../../../platform/domain/collections.ts';
import { isDnsLabel } from '../../../platform/domain/dns-label.ts';
import { parseGlob } from '../../../platform/domain/glob.ts';
import { isLabelKey, isLabelValue, LABEL_NAME_RULE } from '../../../platform/domain/kubernetes/labels.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { UNASSIGNED, type OwnershipRules } from './ownership.ts';

const MOST_LABELS = 20;
const LONGEST_GLOB = 253;

/** The part of a team that people decide. */
export type TeamDefinition = OwnershipRules & Pick<TeamInput, 'displayName' | 'description'>;

/** Checks the input and fills in what it leaves out. `existingId` is that of the team being replaced. */
export function defineTeam(input: Omit<TeamInput, 'reason'>, existingId?: string): TeamDefinition {
  const id = idOf(input.id, existingId);
  const { namespaces = [], namespaceLabels = {}, clusters = [], ownerValues = [] } = input;
  const [mistake] = [
    ...globMistakes('namespaces', namespaces),
    ...globMistakes('clusters', clusters),
    ...labelMistakes(namespaceLabels),
    ...ownerValues.flatMap((value, index) =>
      value && isLabelValue(value) ? [] : `ownerValues[${index}] is not a label value. Use ${LABEL_NAME_RULE}.`,
    ),
  ];
  if (mistake) throw new Problem(400, 'invalid_selector', mistake);
  return {
    id,
    displayName: input.displayName?.trim() || undefined,
    description: input.description || undefined,
    namespaces: unique(namespaces),
    namespaceLabels,
    clusters: unique(clusters),
    ownerValues: unique(ownerValues),
  };
}

function idOf(given: string | undefined, existing: string | undefined): string {
  const refuse = (message: string): Problem => new Problem(400, 'invalid_team_id', message);
  if (existing !== undefined) {
    if (given === undefined || given === existing) return existing;
    throw refuse(`A team cannot be renamed. Leave id out or send ${existing}; displayName can change.`);
  }
  if (given === undefined || !isDnsLabel(given)) {
    throw refuse("Give an id of up to 63 lower-case letters, digits and '-', with no '-' at either end.");
  }
  if (given === UNASSIGNED) throw refuse(`${UNASSIGNED} stands for the workloads of no team. Choose another id.`);
  return given;
}

function globMistakes(field: string, patterns: readonly string[]): string[] {
  return patterns.flatMap((pattern, index) => {
    if (pattern.length > LONGEST_GLOB) return `${field}[${index}] may have at most ${LONGEST_GLOB} characters.`;
    return parseGlob(pattern) ? [] : `${field}[${index}] is not a glob. Write a name, with *, ? or [a-z] as wildcards.`;
  });
}

function labelMistakes(labels: Record<string, string>): string[] {
  const entries = Object.entries(labels);
  if (entries.length > MOST_LABELS) return [`namespaceLabels may have at most ${MOST_LABELS} entries.`];
  return entries.flatMap(([key, value]) => {
    const path = `namespaceLabels[${JSON.stringify(key.slice(0, 100))}]`;
    if (!isLabelKey(key)) return `${path} is not a label key. Use ${LABEL_NAME_RULE}, after an optional prefix.`;
    return isLabelValue(value) ? [] : `${path} is not a label value. Use ${LABEL_NAME_RULE}.`;
  });
}
