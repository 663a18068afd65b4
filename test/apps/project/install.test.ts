// npm stays offline here. It works from the cache that installing this checkout has filled.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'chai';
import { apiAt, ok } from '../../support/api.ts';
import { copyOfProject } from '../../support/checkout.ts';
import { once, scratchFolder } from '../../support/cleanup.ts';
import { allot, serve } from '../../support/cli.ts';
import { needsCluster, startCluster } from '../../support/cluster.ts';
import { eventually, mustRun, needs, ROOT, start } from '../../support/programs.ts';

const npm = (args, cwd) =>
  mustRun('npm', args, { cwd, env: { ...process.env, npm_config_offline: 'true', npm_config_audit: 'false' } });

/** With an address for each package, npm takes it from the cache by its checksum, and needs no list of its versions. */
function resolvedLock() {
  const lock = JSON.parse(readFileSync(join(ROOT, 'package-lock.json'), 'utf8'));
  for (const [path, entry] of Object.entries(lock.packages)) {
    const name = entry.name ?? path.split('node_modules/').at(-1);
    if (entry.integrity) entry.resolved = `https://registry.npmjs.org/${name}/-/${basename(name)}-${entry.version}.tgz`;
  }
  return lock;
}

async function freshClone() {
  const folder = await copyOfProject();
  writeFileSync(join(folder, 'package-lock.json'), JSON.stringify(resolvedLock()));
  return folder;
}

const sharedApiServer = once(async () => {
  const cluster = await startCluster({ controllers: false });
  await cluster.installCrds();
  return cluster;
});

async function expectAgentInSync(hub, program) {
  const [api, cluster] = [apiAt(hub.url, hub.token), await sharedApiServer()];
  const [path, reason] = [{ cluster: 'east' }, 'test'];
  await ok(api.createCluster({ body: { name: 'east', environment: 'prod', reason } }));
  const { value } = await ok(api.createToken({ body: { role: 'agent', ...path, description: 'test', reason } }));
  const flags = ['--hub-url', hub.url, '--cluster', 'east', '--kubeconfig', cluster.kubeconfig, '--interval', '1s'];
  const agent = start(process.execPath, [program, 'agent', ...flags, '--namespace', await cluster.newNamespace()], {
    env: { ALLOT_AGENT_TOKEN: value },
  });
  await eventually(
    async () => (await ok(api.getClusterAdmin({ path }))).agent?.inSync,
    () => agent.stderr,
  );
  expect(await agent.stop(), agent.stderr).to.equal(0);
}

describe('installed outside the checkout', function () {
  this.timeout(600_000);
  needs('git', 'npm');
  needsCluster();

  async function expectWorking(packageSpec) {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, 'package.json'), '{ "private": true }');
    writeFileSync(join(cwd, 'usage.csv'), 'series,timestamp,cpu_cores,memory_bytes\nweb,1767225600,0.2,200Mi\n');
    // The lock file only steers npm to the cached versions: whatever the package does not declare is left out.
    const { lockfileVersion, packages } = resolvedLock();
    writeFileSync(
      join(cwd, 'package-lock.json'),
      JSON.stringify({ lockfileVersion, packages: { ...packages, '': {} } }),
    );
    await npm(['install', packageSpec], cwd);
    expect(existsSync(join(cwd, 'node_modules/typescript'))).to.equal(false);
    expect(existsSync(join(cwd, 'node_modules/@scarf'))).to.equal(false);
    expect(Number.parseInt((await mustRun('du', ['-sm', 'node_modules'], { cwd })).stdout)).to.be.below(130);
    const options = { cwd, program: join(cwd, 'node_modules/.bin/allot') };

    expect((await allot(['report', '--usage', 'usage.csv'], options)).stdout).to.include('none → 205m');
    const hub = await serve(['--sample'], { ...options, until: /could save/ });
    expect((await ok(apiAt(hub.url, hub.token).getSummary())).clusters).to.have.length(3);
    const page = await (await fetch(`${hub.url}/login`, { headers: { accept: 'text/html' } })).text();
    const [script] = /\/assets\/[^"]+\.js/.exec(page);
    for (const path of [script, '/openapi.yaml', '/crds/rightsizingpolicies.yaml', '/docs/swagger-ui-bundle.js']) {
      const response = await fetch(hub.url + path);
      expect([response.status, (await response.text()).length > 0]).to.deep.equal([200, true]);
    }
    await expectAgentInSync(hub, options.program);
    expect(await hub.stop()).to.equal(0);
  }

  it('runs from npm pack', async () => {
    const clone = await freshClone();
    const { stdout } = await npm(['pack', '--silent'], clone);
    await expectWorking(join(clone, stdout.trim()));
  });

  it('runs from a git URL', async () => {
    const cwd = await freshClone();
    const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.test', '-c', 'commit.gpgsign=false'];
    for (const args of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'test']])
      await mustRun('git', args, { cwd });
    await expectWorking(`git+${pathToFileURL(cwd).href}`);
  });
});
