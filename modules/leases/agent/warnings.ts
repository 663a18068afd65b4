import { sha256Of } from '../../../platform/adapters/digest.ts';
import { hasStatus } from '../../../platform/adapters/kubernetes/client.ts';
import { EVENTS } from '../../../platform/adapters/kubernetes/resources.ts';
import type { KubeObject } from '../../../platform/domain/kubernetes/objects.ts';
import { alignDown, formatTime, HOUR } from '../../../platform/domain/time.ts';
import type { Pass } from './objects.ts';

/** The Events that exist already, by the version of the object that they are about. */
const created = new WeakMap<KubeObject, string[]>();

/** An Event on the object. It is named after what it says and the hour, since Events are kept for about one. */
export async function warn({ lab, object, now }: Pass, reason: string, message: string): Promise<void> {
  const { apiVersion, kind, metadata } = object;
  const { namespace, name, uid } = metadata;
  const id = sha256Of([uid, message, alignDown(now, HOUR)].join()).slice(0, 16);
  const earlier = created.get(object) ?? [];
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
  created.set(object, [...earlier.slice(-1), id]);
}
