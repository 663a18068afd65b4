import { onEachEngine, useHub } from '../support/hub.ts';
import { deliveryTests } from './delivery.ts';
import { digestTests } from './digest.ts';
import { FAST } from './fixtures.ts';
import { maintenanceTests } from './maintenance.ts';
import { settingsTests } from './settings.ts';

const publicUrl = new URL('https://allot.example.com');

onEachEngine('notifications and maintenance', (newStorage) => {
  const hub = useHub(newStorage, { publicUrl, options: { ...FAST } });
  for (const tests of [digestTests, settingsTests, deliveryTests, maintenanceTests]) tests(hub);
});
