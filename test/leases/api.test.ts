import { onEachEngine, useHub } from '../support/hub.ts';
import { queueTests } from './queue.ts';

onEachEngine('device leases', (newStorage) => {
  const hub = useHub(newStorage, { options: { leases: { exporterGrace: 1, preemptNotice: 1 } } });
  describe('the queue', () => queueTests(hub));
});
