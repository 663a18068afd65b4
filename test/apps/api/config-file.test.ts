import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { stringify } from 'yaml';
import { readConfigFile } from '../../../apps/hub/config-file/read.ts';
import contract from '../../../generated/openapi.json' with { type: 'json' };
import { allPages, expectProblem, ok } from '../../support/api.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { ENGINES, onEachEngine, startTestHub } from '../../support/hub.ts';
import { needs } from '../../support/programs.ts';

const SECRETS = {
  store: 'the-password-of-the-store',
  agent: 'ro-the-first-token-of-the-agent',
  next: 'ro-the-second-token-of-the-agent',
  hook: 'https://127.0.0.1:9/the-path-of-the-hook',
  signing: 'the-secret-that-signs-messages',
};

function fleet(changes = {}) {
  return {
    datasources: [
      {
        name: 'thanos',
        type: 'thanos',
        url: 'http://127.0.0.1:9',
        auth: { type: 'basic', username: 'allot', password: { file: 'store' } },
      },
    ],
    clusters: [
      {
        name: 'prod',
        environment: 'prod',
        region: 'eu-west-1',
        metrics: { datasource: 'thanos' },
        agentTokens: [{ file: 'agent' }],
      },
    ],
    teams: [{ id: 'shop', namespaces: ['shop-*'] }],
    channels: [{ name: 'ops', type: 'webhook', url: { file: 'hook' }, secret: { file: 'signing' } }],
    ...changes,
  };
}

function fileWith(content) {
  const folder = scratchFolder();
  for (const [name, value] of Object.entries(SECRETS)) writeFileSync(join(folder, name), `${value}\n`);
  writeFileSync(
    join(folder, 'allot.yaml'),
    typeof content === 'string' || Buffer.isBuffer(content) ? content : stringify(content),
  );
  return join(folder, 'allot.yaml');
}

const auditOf = async ({ api }) =>
  (await allPages(api.queryConfigAudit, { query: { order: 'asc' } })).filter(({ reason }) =>
    /configuration file/.test(reason),
  );
const actionsOf = async (hub) => (await auditOf(hub)).map(({ action }) => action);
const FIRST_LOAD = ['DatasourceCreated', 'ClusterCreated', 'TokenCreated', 'TeamCreated', 'NotificationChannelCreated'];

onEachEngine('serve --config', (newStorage) => {
  it('builds an empty hub, changes nothing the second time, and then follows the file', async () => {
    const storage = await newStorage();
    const pull = (hub, token) => hub.as(token).getClusterConfig({ path: { cluster: 'prod' } });
    let hub = await startTestHub(storage, { configFile: fileWith(fleet()) });
    const restartWith = async (content) => {
      await hub.stop();
      hub = await startTestHub(storage, { configFile: fileWith(content) });
    };
    expect(await actionsOf(hub)).to.deep.equal(FIRST_LOAD);
    await ok(pull(hub, SECRETS.agent));
    const datasource = (await ok(hub.api.listDatasources())).items.find(({ name }) => name === 'thanos');
    expect(datasource).to.deep.include({ usedBy: ['prod'] });
    expect(datasource.auth).to.include({ secretConfigured: true });
    const said = JSON.stringify([await auditOf(hub), hub.logs]);
    for (const secret of Object.values(SECRETS)) expect(said).not.to.include(secret);

    await restartWith(fleet());
    expect(await actionsOf(hub)).to.deep.equal(FIRST_LOAD);

    const edited = fleet({
      teams: [],
      clusters: [{ name: 'prod', environment: 'prod', agentTokens: [{ file: 'next' }] }],
    });
    edited.datasources[0].auth.password = { file: 'signing' };
    await restartWith(edited);
    const later = ['DatasourceUpdated', 'ClusterUpdated', 'TokenCreated', 'TokenRevoked'];
    expect(await actionsOf(hub)).to.deep.equal([...FIRST_LOAD, ...later]);
    await expectProblem(pull(hub, SECRETS.agent), 401, 'invalid_token');
    await ok(pull(hub, SECRETS.next));
    await ok(hub.api.getTeam({ path: { teamId: 'shop' } }));

    await restartWith(edited);
    expect(await actionsOf(hub)).to.deep.equal([...FIRST_LOAD, ...later]);
    await hub.stop();
  });
});

describe('serve --config', () => {
  it("changes only a profile's listed fields, and only once", async () => {
    const storage = await ENGINES.embedded();
    const configFile = fileWith({ profiles: [{ name: 'production', strategy: 'adaptive', window: '240h' }] });
    await (await startTestHub(storage, { configFile })).stop();
    const hub = await startTestHub(storage, { configFile });
    const { version, value } = await ok(hub.api.getRecommenderSettings());
    await hub.stop();
    expect(version).to.equal(1);
    expect(value.profiles.map(({ strategy }) => strategy)).to.deep.equal([undefined, 'adaptive', undefined]);
    expect(value.profiles[1]).to.include({ window: '240h0m0s', cpuHeadroom: 0.15 });
  });

  it("keeps a namespace's coordination tokens as the file lists them", async () => {
    const storage = await ENGINES.embedded();
    const withToken = (file) => ({
      configFile: fileWith({ coordination: [{ namespace: 'locks', tokens: [{ file }] }] }),
    });
    const statusesOn = async (config) => {
      const hub = await startTestHub(storage, config);
      const statuses = [];
      for (const [token, namespace] of [
        [SECRETS.agent, 'locks'],
        [SECRETS.agent, 'other'],
        [SECRETS.next, 'locks'],
      ])
        statuses.push((await hub.as(token).listCoordinationLeases({ path: { namespace } })).status);
      await hub.stop();
      return statuses;
    };
    expect(await statusesOn(withToken('agent'))).to.deep.equal([200, 403, 401]);
    expect(await statusesOn(withToken('next'))).to.deep.equal([401, 401, 200]);
  });

  describe('on replicas that start together', () => {
    needs('postgres');
    it('is loaded once', async () => {
      const [storage, configFile] = [await ENGINES.PostgreSQL(), fileWith(fleet())];
      const hubs = await Promise.all([1, 2, 3].map(() => startTestHub(storage, { configFile })));
      expect(await actionsOf(hubs[0])).to.have.members(FIRST_LOAD);
      await Promise.all(hubs.map((hub) => hub.stop()));
    });
  });

  const read = (content, environment = {}) =>
    readConfigFile(fileWith(content), { environment, contract: contract.components.schemas });

  it('reads the same from every ordinary spelling of the file', () => {
    const text = stringify(fleet());
    const spellings = [
      JSON.stringify(fleet()),
      `\ufeff${text.replaceAll('\n', '\r\n')}`,
      Buffer.from(`\ufeff${text}`, 'utf16le'),
      `---\n# fleet\n${text}`,
    ];
    for (const spelling of spellings) expect(read(spelling)).to.deep.equal(read(text));
    expect([read(''), read('teams:\n')]).to.deep.equal([{}, {}]);
    const fromVariable = read(fleet({ channels: [{ name: 'ops', type: 'slack', url: { env: 'HOOK' } }] }), {
      HOOK: SECRETS.hook,
    });
    expect(fromVariable.channels[0].url).to.equal(SECRETS.hook);
  });

  const cluster = (more) => ({ clusters: [{ name: 'prod', environment: 'prod', ...more }] });
  const MISTAKES = [
    [cluster({ agentTokens: [SECRETS.agent] }), 'clusters[0].agentTokens[0] must be a reference'],
    [cluster({ agentTokens: [{ env: 'UNSET' }] }), 'the variable UNSET, which is empty or not set'],
    [cluster({ agentTokens: [{ file: 'nowhere' }] }), 'a file that cannot be read'],
    [cluster({ agentTokens: [{ file: 'agent' }, { file: 'agent' }] }), 'Two agentTokens have the same value'],
    [
      { coordination: [{ namespace: 'locks', tokens: [SECRETS.agent] }] },
      'coordination[0].tokens[0] must be a reference',
    ],
    [{ coordination: [{ namespace: 'Locks', tokens: [] }] }, 'coordination[0].namespace must match'],
    [fleet({ coordination: [{ namespace: 'locks', tokens: [{ file: 'agent' }] }] }), 'has the value of another token'],
    [cluster({ enviroment: 'prod' }), 'clusters[0].enviroment is unknown. The fields here are:'],
    [cluster({ environment: 'live' }), 'clusters[0].environment must be one of prod, non-prod'],
    [{ channels: [{ name: 'ops', type: 'slack', url: { file: 'store' } }] }, 'channels[0].url must match format'],
    [{ teams: [{ id: 'shop' }, { id: 'shop' }] }, 'teams lists shop twice'],
    [`teams:\n  - id: "${SECRETS.store}\n`, 'is not valid YAML'],
    ['- a list', 'The file must be object'],
  ];
  for (const [content, complaint] of MISTAKES) {
    it(`refuses the whole file, without a secret in the message: ${complaint}`, () => {
      expect(() => read(content))
        .to.throw(complaint)
        .and.satisfy(({ message }) => Object.values(SECRETS).every((secret) => !message.includes(secret)));
    });
  }
});
