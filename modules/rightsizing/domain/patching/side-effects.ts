// One file may feed several workloads. Rendering them all again shows whether an edit reaches one that it is not for.
import { ResourceName } from '../../../../generated/models.ts';
import { groupBy } from '../../../../platform/domain/collections.ts';
import { withAssignments } from '../../../../platform/domain/json-data.ts';
import { targetOf } from './autoscalers.ts';
import { containersOf, quantityOf, SECTIONS } from './containers.ts';
import type { Edit, Manifest } from './manifests.ts';
import { fieldName, TARGET_FIELD, type Change, type Proposal } from './proposals.ts';
import { isAutoscaler, originOf, type Rendered } from './rendered.ts';

interface Reading extends Pick<Change, 'container' | 'field'> {
  value?: string;
}

/** The proposals that give some object a value that it did not ask for, each with the reason. */
export function sideEffectsOf(proposals: readonly Proposal[], objects: readonly Rendered[]): Map<Proposal, string> {
  const changes = proposals.flatMap((proposal) => proposal.changes.map((change) => ({ ...change, proposal })));
  const byDocument = groupBy(changes, ({ edit }) => documentOf(edit));
  const changesIn = (layer: Manifest): typeof changes =>
    (byDocument.get(documentOf(layer)) ?? []).filter(({ edit }) => isWithin(edit, layer));

  const refused = new Map<Proposal, string>();
  for (const object of objects) {
    const reaching = object.layers.flatMap(changesIn);
    for (const { container } of surprises(object, reaching)) {
      const suspects = reaching.filter((change) => change.container === container);
      const foreign = suspects.filter((change) => change.object !== object);
      for (const { proposal, edit } of foreign.length > 0 ? foreign : suspects) {
        refused.set(proposal, foreign.length > 0 ? sharedWith(object, edit) : uncovers(edit));
      }
    }
  }
  return refused;
}

function surprises(object: Rendered, reaching: Change[]): Reading[] {
  if (reaching.length === 0) return [];
  const [base, ...patches] = object.layers;
  const after = read({ ...object, layers: [edited(base, reaching), ...patches.map((one) => edited(one, reaching))] });
  return read(object).filter(({ container, field, value }, index) => {
    const own = reaching.find((one) => one.object === object && one.container === container && one.field === field);
    return after[index]?.value !== (own ? own.to : value);
  });
}

function edited(layer: Manifest, changes: Change[]): Manifest {
  const assignments = changes
    .filter(({ edit }) => isWithin(edit, layer))
    .map(({ edit }) => ({ path: edit.path.slice(layer.path.length), value: edit.value }));
  return { ...layer, content: withAssignments(layer.content, assignments) };
}

function documentOf({ file, path }: Edit | Manifest): string {
  return `${file.path}#${path[0] ?? ''}`;
}

function isWithin(edit: Edit, { file, path }: Manifest): boolean {
  return edit.file === file && path.every((key, depth) => edit.path[depth] === key);
}

function read(object: Rendered): Reading[] {
  if (isAutoscaler(object)) return [{ field: TARGET_FIELD, value: targetOf(object)?.percent.toString() }];
  const fields = SECTIONS.flatMap((section) => ResourceName.map((resource) => ({ section, resource })));
  return containersOf(object).flatMap((container) =>
    fields.map((field) => ({
      container: container.name,
      field: fieldName(field),
      value: quantityOf(container, field),
    })),
  );
}

function sharedWith(other: Rendered, { file }: Edit): string {
  return (
    `${file.path} is shared with ${other.kind}/${other.name} of ${originOf(other)}, which is not to get the same ` +
    'values. Give each overlay a patch that sets them'
  );
}

function uncovers({ file }: Edit): string {
  return `a null in ${file.path} deletes values that would come back, so edit it by hand`;
}
