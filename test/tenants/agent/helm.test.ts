import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { openChart } from '../../../modules/tenants/adapters/helm/chart.ts';
import { Helm, HelmError } from '../../../modules/tenants/adapters/helm/helm.ts';
import { HelmCache } from '../../../modules/tenants/agent/helm-cache.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { allot } from '../../support/cli.ts';
import { eventually } from '../../support/programs.ts';
import { refusalOf } from './suite.ts';

describe('calling Helm', () => {
  const upgrade = { namespace: 'n', name: 'a', chart: ['/chart'], values: { token: 'hidden' }, labels: {} };
  const never = new AbortController().signal;

  /** A script in Helm's place, which notes how it was called. */
  function scripted(version, body = '') {
    const program = join(scratchFolder(), 'helm');
    const script = `[ "$1" = version ] && echo ${version} && exit\n{ echo "$*"; env; cat; } > "$0.call"\n${body}`;
    writeFileSync(program, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    const env = {
      PATH: process.env.PATH,
      ALLOT_AGENT_TOKEN: 'x',
      HELM_KUBECONTEXT: 'other',
      HELM_DRIVER: 'memory',
      HELM_CACHE_HOME: '/cache',
    };
    return { helm: new Helm(program, { context: 'prod' }, env), call: () => readFileSync(`${program}.call`, 'utf8') };
  }

  it("gives it the agent's cluster and the flags of its version, and none of the agent's secrets", async () => {
    for (const version of ['v3.13.0+g825e86f', 'v4.2.0']) {
      const { helm, call } = scripted(version);
      await helm.upgrade(upgrade, never);
      const [args, ...rest] = call().split('\n');
      expect(args).to.include('--kube-context=prod').and.not.include('hidden');
      expect(args.includes('--server-side')).to.equal(version.startsWith('v4'));
      expect(rest).to.include.members(['HELM_DRIVER=secret', 'HELM_CACHE_HOME=/cache', '{"token":"hidden"}']);
      expect(call()).to.not.match(/ALLOT_|HELM_KUBE/);
    }
  });

  it('refuses one that is too old, and passes on an error without the warnings', async () => {
    expect(await refusalOf(scripted('v3.12.3').helm.upgrade(upgrade, never))).to.include('Install Helm 3.13 or later');
    const { helm } = scripted('v4.2.0', String.raw`printf 'W0101 12:00 old\nError: first\n  second\n' >&2; exit 1`);
    expect(await refusalOf(helm.upgrade(upgrade, never))).to.equal('first second');
  });

  it('ends it with the term', async () => {
    const { helm, call } = scripted('v4.2.0', 'exec sleep 1000');
    const term = new AbortController();
    const outcome = refusalOf(helm.upgrade(upgrade, term.signal));
    await eventually(call);
    term.abort(new Error('The term is over'));
    expect(await outcome).to.equal('The term is over');
  });

  it('repeats a failure instead of the run, until the purpose changes', async () => {
    const memory = new HelmCache();
    let runs = 0;
    const attempt = (purpose) =>
      refusalOf(memory.attempt(purpose, () => Promise.reject(new HelmError(`run ${++runs}`))));
    expect([await attempt('a'), await attempt('a'), await attempt('b')]).to.deep.equal(['run 1', 'run 1', 'run 2']);
  });

  it('names a remote chart as Helm expects it', async () => {
    const argumentsFor = async (reference) => (await openChart(reference)).argumentsFor('0.35.2').join(' ');
    expect(await argumentsFor('https://charts.example')).to.equal(
      'vcluster --repo=https://charts.example --version=0.35.2',
    );
    expect(await argumentsFor('oci://registry.example/vcluster')).to.equal(
      'oci://registry.example/vcluster --version=0.35.2',
    );
    expect(await refusalOf(openChart(scratchFolder()))).to.match(/^Cannot read --tenant-chart: .*Chart.yaml/);
  });
});

describe("the agent's flags for tenants", () => {
  it('are refused when they are incomplete, malformed or hold a password', async () => {
    const list = join(scratchFolder(), 'values.yaml');
    writeFileSync(list, '- a');
    const mistakes = {
      '--tenant-api-domain=example.com': 'give both --tenant-api-domain and --tenant-api-gateway',
      '--tenant-apps-issuer=public': 'give --tenant-apps-domain, --tenant-apps-gateway and',
      '--tenant-api-gateway=public': 'such as gateways/public',
      '--tenant-apps-domain=*.example.com': 'Give a domain',
      '--tenant-chart=https://me:hunter2@127.0.0.1': 'must not hold a password',
      [`--tenant-values=${list}`]: 'must hold a map',
    };
    for (const [flag, advice] of Object.entries(mistakes)) {
      const { code, stderr } = await allot(['agent', '--kubeconfig=none', flag]);
      expect([code, stderr.includes(advice), stderr.includes('hunter2')], stderr).to.deep.equal([2, true, false]);
    }
  });
});
