// The one pass that all four kinds share: wait until the hub has heard of the object, then write what the hub says.
import type { LabKind } from '../../../generated/models.ts';
import { sha256Of } from '../../../platform/adapters/digest.ts';
import { hasStatus } from '../../../platform/adapters/kubernetes/client.ts';
import { nameOf } from '../../../platform/adapters/kubernetes/informer.ts';
import { ifUnchanged } from '../../../platform/adapters/kubernetes/json-patch.ts';
import { EVENTS } from '../../../platform/adapters/kubernetes/resources.ts';
import type { Outcome } from '../../../platform/agent/controller.ts';
import type { ReconcilerFactory } from '../../../platform/agent/reconcilers.ts';
import { saveStatus, setFinalizer } from '../../../platform/agent/writes.ts';
import { isSameJson } from '../../../platform/domain/kubernetes/json.ts';
import { alignDown, formatTime, HOUR } from '../../../platform/domain/time.ts';
import { LAB_RESOURCES } from '../adapters/custom-resources.ts';
import { FINALIZER, isMirror, type ClusterObject } from '../domain/cluster/objects.ts';
import { copyInHub, type Subject } from '../domain/cluster/reports.ts';
import type { Refusal } from '../domain/cluster/statuses.ts';
import { isMirrored, newMirrorOf, shapeOf, wantedShape } from '../domain/cluster/wanted.ts';
import type { Lab } from './lab.ts';
import type { Labs } from './labs.ts';
import { deleteMirror } from './leave.ts';

const DONE: Outcome = { kind: 'done' };
const WORKERS = 4;

/** Here `entry` is the hub's copy of this very object. */
export interface Pass extends Subject {
  lab: Lab;
  refusal?: Refusal;
  now: number;
}

/** What differs between the kinds. Undefined leaves the status as it is. */
export type StatusStep = (pass: Pass) => object | undefined | Promise<object | undefined>;

export function reconcilerOf(kind: LabKind, statusOf: StatusStep): ReconcilerFactory<Labs> {
  return (labs, enqueue) => ({
    workers: WORKERS,
    watch: () => [
      labs.changes.listen((change) => {
        if (change.kind === kind) enqueue(`${change.namespace}/${change.name}`);
      }),
    ],
    async reconcile(key) {
      const { namespace = '', name } = nameOf(key);
      const lab = labs.get(namespace);
      if (!lab?.hub.lastSync) return DONE;
      const subject = lab.subjectOf(kind, name);
      try {
        await (subject ? whenPresent(lab, subject, { statusOf, now: labs.clock() }) : whenAbsent(lab, kind, name));
      } catch (error) {
        // The namespace was unbound meanwhile, or the object has gone, which its watch will tell.
        if (!lab.signal.aborted && !(subject && hasStatus(error, 404))) throw error;
      }
      return DONE;
    },
  });
}

async function whenPresent(
  lab: Lab,
  subject: Subject,
  { statusOf, now }: { statusOf: StatusStep; now: number },
): Promise<void> {
  const answer = lab.answerTo(subject);
  const entry = copyInHub(subject);
  if (answer) await bringInStep({ ...subject, entry, lab, refusal: answer.refusal, now }, statusOf);
}

async function whenAbsent(lab: Lab, kind: LabKind, name: string): Promise<void> {
  lab.forget({ kind, name });
  const entry = lab.hub.get(kind, name);
  if (!entry) return;
  if (isMirrored(entry))
    lab.view.objects[kind].assume(await lab.client.create(LAB_RESOURCES[kind], newMirrorOf(entry)));
  else if (kind !== 'leases' && entry.object.origin === 'cluster') lab.wake();
}

async function bringInStep(pass: Pass, statusOf: StatusStep): Promise<void> {
  const { lab, kind, object, entry, refusal } = pass;
  const informer = lab.view.objects[kind];
  if (object.metadata.deletionTimestamp) {
    await setFinalizer(lab.client, informer, object, { name: FINALIZER, present: false });
    return;
  }
  if (isMirror(object) && !entry) {
    if (lab.isTrusted) await deleteMirror(lab.client, informer.resource, object);
    return;
  }
  if (refusal?.message) await warn(pass, 'Refused', refusal.message);
  const status = await statusOf(pass);
  // The status first: a lease that has lost its finalizer must already show that it has ended.
  await reshape(pass, status ? await saveStatus(lab.client, informer, object, status) : object);
}

async function reshape({ lab, kind, entry }: Pass, object: ClusterObject): Promise<void> {
  const wanted = wantedShape(kind, object, entry);
  if (isSameJson(wanted, shapeOf(object))) return;
  const { spec, ...metadata } = wanted;
  const body = [
    ifUnchanged(object.metadata),
    ...Object.entries(metadata).map(([field, value]) => ({ op: 'add', path: `/metadata/${field}`, value })),
    ...(isSameJson(spec, object.spec ?? {}) ? [] : [{ op: 'add', path: '/spec', value: spec }]),
  ];
  const informer = lab.view.objects[kind];
  informer.assume(await lab.client.patch(informer.resource, object.metadata, { type: 'json', body }));
}

/** An Event on the object. It is named after what it says and the hour, since Events are kept for about one. */
export async function warn({ lab, object, now }: Pass, reason: string, message: string): Promise<void> {
  const { apiVersion, kind, metadata } = object;
  const { namespace, name, uid } = metadata;
  const id = sha256Of([uid, message, alignDown(now, HOUR)].join()).slice(0, 16);
  const earlier = lab.warnings.get(object) ?? [];
  if (earlier.includes(id)) return;
  const time = formatTime(Math.floor(now));
  const event = {
    metadata: { namespace, name: `${name.slice(0, 200).replace(/[.-]+$/, '')}.${id}` },
    involvedObject: { apiVersion, kind, namespace, name, uid },
    type: 'Warning',
    reason,
    message,
    source: { component: 'allot-agent' },
    firstTimestamp: time,
    lastTimestamp: time,
    count: 1,
  };
  await lab.client.create(EVENTS, event).catch((error: unknown) => {
    if (!hasStatus(error, 409)) throw error;
  });
  lab.warnings.set(object, [...earlier.slice(-1), id]);
}
