import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { addChannel, FAST, startReceiver } from '../../notifications/fixtures.ts';
import { ok } from '../../support/api.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { allot, storageFlags } from '../../support/cli.ts';
import { ENGINES, startTestHub } from '../../support/hub.ts';
import { needs } from '../../support/programs.ts';

describe('the secrets key', () => {
  needs('postgres');
  const otherKey = join(scratchFolder(), 'other.key');
  writeFileSync(otherKey, 'another key, also of thirty-two bytes or more');

  async function withSecret(storage) {
    const hub = await startTestHub(storage, { options: FAST });
    const { id } = await addChannel(hub.api, (await startReceiver()).url);
    await hub.stop();
    /** Starts a hub, and says how sending to the channel went. */
    return async (config) => {
      const again = await startTestHub(storage, { options: FAST, ...config });
      return ok(again.api.testNotificationChannel({ path: { channelId: id } })).finally(again.stop);
    };
  }

  it('is not made anew when its file is missing, and works again when that is back', async () => {
    const storage = await ENGINES.embedded();
    const send = await withSecret(storage);
    const file = join(storage.dataDir, 'secrets.key');
    renameSync(file, `${file}.away`);
    const { code, stderr } = await allot(['serve', ...storageFlags(storage)]);
    expect(code).to.equal(1);
    expect(stderr).to.include(`${file} is missing`).and.include('--accept-new-secrets-key');
    renameSync(`${file}.away`, file);
    expect((await send()).ok).to.equal(true);
  });

  it('is refused when it is another one, unless the old secrets are given up', async () => {
    const storage = await ENGINES.PostgreSQL();
    const send = await withSecret(storage);
    const { code, stderr } = await allot(['serve', ...storageFlags(storage), '--secrets-key-file', otherKey]);
    expect(code).to.equal(1);
    expect(stderr).to.include(`another key than ${otherKey}`).and.not.include('thirty-two');
    expect((await send()).ok).to.equal(true);

    expect((await send({ secretsKeyFile: otherKey, acceptNewSecretsKey: true })).error).to.include(
      '--secrets-key-file',
    );
    expect((await send({ acceptNewSecretsKey: true })).ok, 'with the first key again').to.equal(true);
  });

  it('may change while nothing is encrypted with it', async () => {
    const storage = await ENGINES.PostgreSQL();
    await (await startTestHub(storage)).stop();
    const hub = await startTestHub(storage, { secretsKeyFile: otherKey });
    expect((await ok(hub.api.listClusters())).items).to.deep.equal([]);
    await hub.stop();
  });
});
