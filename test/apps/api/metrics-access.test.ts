import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { configOf } from '../../../apps/hub/serve/config.ts';
import { reason } from '../../rightsizing/hub/fixtures.ts';
import { ADMIN_TOKEN, asNewUser, expectProblem, ok } from '../../support/api.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { ENGINES, useHub } from '../../support/hub.ts';
import { createObjects } from '../../support/objects.ts';
import { eventually, needs } from '../../support/programs.ts';

const FILE_TOKEN = 'the-token-of-a-scraper-0123456789';
const OF_A_REPLICA = /^(?:process_|nodejs_|allot_(?:http_request|grpc_call|recommender|tunnels))/;
const OF_THE_FLEET = /sample-eu|\b(?:east|shop|cart|lab|dana)\b/;

const seriesIn = (text) => text.split('\n').filter((line) => line && !line.startsWith('#'));

describe('who may read /metrics', () => {
  needs('postgres');
  const metricsTokenFile = join(scratchFolder(), 'token');
  const hub = useHub(ENGINES.PostgreSQL, { sample: true, metricsTokenFile });
  const get = async (path, headers) => {
    const reply = await fetch(hub.url + path, { headers });
    return { status: reply.status, text: await reply.text() };
  };
  const scrape = (token) => get('/metrics', { authorization: `Bearer ${token}` });
  const tokenOf = (fields) => ok(hub.api.createToken({ body: { description: 'x', reason, ...fields } }));
  const expectFleet = (read) =>
    eventually(async () => (await read()).text.includes('allot_cluster_monthly_savings_usd{cluster="sample-eu"'));

  before(() => createObjects(hub.api));
  beforeEach(() => writeFileSync(metricsTokenFile, `${FILE_TOKEN}\n`));

  it('shows the fleet to whoever may read all of it', async () => {
    const tokens = await Promise.all(['metrics', 'ui'].map(async (role) => (await tokenOf({ role })).value));
    for (const token of [...tokens, ADMIN_TOKEN, FILE_TOKEN]) await expectFleet(() => scrape(token));
    const { cookie } = await asNewUser(hub);
    await expectFleet(() => get('/metrics', { cookie }));
  });

  it("shows only the replica's own series without a credential, and no other open path names anything", async () => {
    await expectFleet(() => scrape(FILE_TOKEN));
    const { status, text } = await get('/metrics');
    expect(status).to.equal(200);
    expect(text).to.include('process_cpu_seconds_total').and.not.match(OF_THE_FLEET);
    expect(seriesIn(text).filter((line) => !OF_A_REPLICA.test(line))).to.deep.equal([]);
    for (const path of ['/healthz', '/readyz', '/v1/auth/providers', '/v1/clusters/x', '/metrics/', '/Metrics'])
      expect((await get(path)).text, path).to.not.match(OF_THE_FLEET);
  });

  it('refuses a wrong credential with 401, and one that reaches a part of the fleet with 403', async () => {
    const revoked = await tokenOf({ role: 'metrics' });
    await ok(hub.api.revokeToken({ path: { tokenId: revoked.token.id }, body: { reason } }));
    const wrong = [
      scrape('ro-unknown'),
      scrape(revoked.value),
      scrape(''),
      get('/metrics', { authorization: `Basic ${FILE_TOKEN}` }),
      get('/metrics', { cookie: 'kerf_session=ended' }),
    ];
    expect((await Promise.all(wrong)).map(({ status }) => status)).to.deep.equal(Array(5).fill(401));

    const { cookie } = await asNewUser(hub, { scope: 'teams', teamRoles: [{ team: 'shop', role: 'operator' }] });
    const limited = [await get('/metrics', { cookie })];
    for (const fields of [
      { role: 'agent', cluster: 'east' },
      { role: 'coordination', namespace: 'lab' },
      { role: 'pricing' },
    ])
      limited.push(await scrape((await tokenOf(fields)).value));
    expect(limited.map(({ status }) => status)).to.deep.equal(Array(4).fill(403));
  });

  it("lets the file's token read nothing else, and follows the file", async () => {
    await expectProblem(hub.as(FILE_TOKEN).listClusters(), 401, 'invalid_token');
    writeFileSync(metricsTokenFile, `another-${FILE_TOKEN}`);
    expect((await scrape(FILE_TOKEN)).status).to.equal(401);
    expect((await scrape(`another-${FILE_TOKEN}`)).status).to.equal(200);
    writeFileSync(metricsTokenFile, '');
    expect((await scrape('')).status).to.equal(401);
    const refusal = await configOf({ listen: { host: '127.0.0.1' }, metricsTokenFile }, {}).catch(String);
    expect(refusal).to.include('must hold 24 or more characters');
  });

  it('says that nothing can be read, and no more, while the database cannot check a token', async () => {
    await expectFleet(() => scrape(ADMIN_TOKEN));
    const { client } = hub.db;
    client.acquireConnection = () => Promise.reject(Object.assign(new Error('down'), { code: 'ECONNREFUSED' }));
    const [unchecked, ofFile] = await Promise.all([scrape('ro-unknown'), scrape(FILE_TOKEN)]).finally(
      () => delete client.acquireConnection,
    );
    expect(unchecked.text).to.include('allot_metrics_part_up{part="totals"} 0').and.not.match(OF_THE_FLEET);
    expect(ofFile.text).to.match(OF_THE_FLEET);
  });
});
