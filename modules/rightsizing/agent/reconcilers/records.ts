// The life of a workload's RightsizingRecommendation: made, kept current, and emptied of events before it goes.
import { workloadResource } from '../../../../platform/adapters/kubernetes/resources.ts';
import { saveStatus, setFinalizer } from '../../../../platform/agent/writes.ts';
import { isSameJson } from '../../../../platform/domain/kubernetes/json.ts';
import { GROUP } from '../../../../platform/domain/kubernetes/names.ts';
import type { OwnerReference } from '../../../../platform/domain/kubernetes/objects.ts';
import { controllerOf } from '../../../../platform/domain/kubernetes/pods.ts';
import { RECORDS } from '../../adapters/custom-resources.ts';
import type { RecordObject } from '../../domain/applying/objects.ts';
import { recordsChange, type Pass } from '../../domain/applying/pass.ts';
import type { Target } from '../../domain/applying/situation.ts';
import { stateOf, statusOf, type State } from '../../domain/applying/state.ts';
import { specOf } from '../../domain/applying/summary.ts';
import type { Term } from './term.ts';

/** Only there while the hub has yet to learn of a change, so a missing agent rarely holds up a deletion. */
const FINALIZER = `${GROUP}/unsent-events`;
const LONGEST_NAME = 253;

export async function createRecord({ client, view }: Term, pass: Pass): Promise<void> {
  const { workload, object } = pass.situation;
  const { namespace, kind, name } = workload;
  const suffixes = ['', `-${kind.toLowerCase()}`, `-${object.metadata.uid ?? ''}`];
  const names = suffixes.map((suffix) => name.slice(0, LONGEST_NAME - suffix.length) + suffix);
  const free = names.find((candidate) => !view.records.get({ namespace, name: candidate })) ?? name;
  const metadata = { namespace, name: free, ownerReferences: [ownerOf(pass.situation)] };
  view.records.assume(
    await client.create(RECORDS, { metadata, spec: specOf(pass, ownerOf(pass.situation).apiVersion) }),
  );
}

export async function saveRecord(term: Term, record: RecordObject, pass: Pass): Promise<void> {
  const { client, view } = term;
  const spec = specOf(pass, record.spec.targetRef.apiVersion);
  // While the hub is away, nothing newer is known than what the spec says.
  const isCurrent = isSameJson(spec, record.spec) || (!pass.situation.hub.reachable && !pass.state.restore);
  let saved = record;
  // A record outlives a workload that is deleted with --cascade=orphan, as its pods do, and goes to its successor.
  if (!isCurrent || !controllerOf(record)) {
    const metadata = { ...record.metadata, ownerReferences: [ownerOf(pass.situation)] };
    saved = await client.replace(RECORDS, { metadata, spec });
    view.records.assume(saved);
  }
  await saveState(term, saved, { ...pass.state, observedGeneration: saved.metadata.generation });
}

/** The one status write of a pass. An event and the step that it reports are stored together, or neither is. */
export async function saveState({ client, view, delivery }: Term, record: RecordObject, state: State): Promise<void> {
  const outbox = state.outbox.filter((event) => !delivery.isDone(event));
  const present = outbox.some(recordsChange);
  const guarded = present ? await setFinalizer(client, view.records, record, { name: FINALIZER, present }) : record;
  const saved = await saveStatus(client, view.records, guarded, statusOf({ ...state, outbox }));
  await delivery.mirror(await setFinalizer(client, view.records, saved, { name: FINALIZER, present }));
}

export async function releaseDeletedRecord({ client, view, delivery }: Term, record: RecordObject): Promise<void> {
  if (!record.metadata.finalizers?.includes(FINALIZER)) return;
  await delivery.shelter(stateOf(record.status).outbox);
  await setFinalizer(client, view.records, record, { name: FINALIZER, present: false });
}

function ownerOf({ workload: { kind, name }, object }: Target): OwnerReference {
  return {
    apiVersion: object.apiVersion ?? workloadResource(kind).apiVersion,
    kind,
    name,
    uid: object.metadata.uid ?? '',
    controller: true,
  };
}
