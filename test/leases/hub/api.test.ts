import { FAST } from '../../notifications/fixtures.ts';
import { onEachEngine, useHub } from '../../support/hub.ts';
import { changeTests } from './changes.ts';
import { objectTests } from './objects.ts';
import { queueTests } from './queue.ts';

onEachEngine('device leases', (newStorage) => {
  const hub = useHub(newStorage, { options: { ...FAST, leases: { exporterGrace: 1, preemptNotice: 1 } } });
  describe('the queue', () => queueTests(hub));
  describe('a granted lease', () => changeTests(hub));
  describe('exporters, clients, policies and namespaces', () => objectTests(hub));
});
