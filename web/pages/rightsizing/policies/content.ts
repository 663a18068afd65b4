// The part of a policy that a person writes, and edits to it.
import type {
  AdminPolicy,
  HubPolicyType,
  PolicySelector,
  RightsizingPolicySpec,
} from '../../../../generated/models.ts';
import { FIELD_PATHS, valueAt, type FieldPath } from '../../../../modules/rightsizing/domain/policy/fields.ts';

export type Content = Pick<AdminPolicy, 'name' | 'description' | 'clusters' | 'spec'>;
type SpecPath = FieldPath | 'priority' | `selector.${keyof PolicySelector}`;
type Fields = Record<string, unknown>;

export function contentOf({ name, description, clusters, spec }: Content): Content {
  return { name, description: description || undefined, clusters, spec };
}

/** The hub sets the name and the priority of all but a policy. */
export function editablePart(type: HubPolicyType, content: Content): Content {
  if (type === 'policy') return contentOf(content);
  return contentOf({ ...content, name: '', spec: withValue(content.spec, 'priority', undefined) });
}

/** The hub makes up the names of defaults and overrides, so they would tell nothing. */
export function titleOf({ type, name, clusters, workloadId }: AdminPolicy): string {
  const titles: Record<HubPolicyType, string> = {
    policy: name,
    'global-default': 'Global defaults',
    'cluster-default': `Defaults of ${clusters.join()}`,
    'workload-override': `Override of ${workloadId ?? name}`,
  };
  return titles[type];
}

/** The clusters that a change reaches: those that the policy is for before it, and after. */
export function reachOf(...sides: (Pick<Content, 'clusters'> | undefined)[]): string[] | 'all' {
  const lists = sides.flatMap((side) => (side ? [side.clusters] : []));
  return lists.some((clusters) => clusters.length === 0) ? 'all' : lists.flat();
}

/** An emptied field is left out, and so is a group that has no field left. An empty list stays. */
export function withValue(spec: RightsizingPolicySpec, path: SpecPath, value: unknown): RightsizingPolicySpec {
  return withField(spec, path.split('.'), value) ?? {};
}

function withField(group: Fields | undefined, [key = '', ...rest]: string[], value: unknown): Fields | undefined {
  const changed = rest.length > 0 ? withField(group?.[key] as Fields | undefined, rest, value) : value;
  const kept = Object.entries({ ...group, [key]: changed }).filter(([, one]) => one !== undefined && one !== '');
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

export function fieldsSetIn(spec: RightsizingPolicySpec): FieldPath[] {
  return FIELD_PATHS.filter((path) => valueAt(spec, path) !== undefined);
}
