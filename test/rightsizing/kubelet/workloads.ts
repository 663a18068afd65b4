// Real containers that idle until they are told to need more than their history shows.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../support/cleanup.ts';
import { DECLARED, workloadOf } from '../applying/manifests.ts';
import { BUSYBOX_IMAGE } from './image.ts';

/** Between the advised memory limit and the declared one. */
export const GROWN_MIB = 150;

// dd holds one block while it waits on a pipe that nobody reads. As a child, its OOM kill would leave no trace.
const GROW = `mkfifo /tmp/unread; exec dd if=/dev/zero bs=${GROWN_MIB}M count=1 1<>/tmp/unread`;
const SPIN = 'while :; do :; done';

/** A restart ends the load, unless it is `lasting`. */
function idleUntilLoaded(underLoad, resources, { lasting = false } = {}) {
  const signals = scratchFolder();
  const awaitLoad = `until ${lasting ? 'ls' : 'rm'} /signals/load >/dev/null 2>&1; do sleep 0.5; done`;
  const container = {
    image: BUSYBOX_IMAGE,
    imagePullPolicy: 'Never',
    command: ['sh', '-c', `${awaitLoad}; ${underLoad}`],
    volumeMounts: [{ name: 'signals', mountPath: '/signals' }],
    resources,
  };
  return workloadOf({
    replicas: 1,
    containers: [container],
    podSpec: { volumes: [{ name: 'signals', hostPath: { path: signals } }], terminationGracePeriodSeconds: 1 },
    load: () => writeFileSync(join(signals, 'load'), ''),
  });
}

/** By namespace. */
export const WORKLOADS = {
  growing: idleUntilLoaded(GROW, DECLARED),
  looping: idleUntilLoaded(GROW, DECLARED, { lasting: true }),
  unlimited: idleUntilLoaded(GROW, { requests: DECLARED.requests }),
  spinning: idleUntilLoaded(SPIN, { ...DECLARED, limits: { ...DECLARED.limits, cpu: '400m' } }),
};
