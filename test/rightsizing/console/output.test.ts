// What the console writes for other programs and for people, apart from a browser.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse as parseCsv } from 'csv-parse/sync';
import fc from 'fast-check';
import { parseAllDocuments, parse as parseYaml } from 'yaml';
import { describeSteps } from '../../../modules/rightsizing/domain/explaining/calculation.ts';
import { specAround } from '../../../platform/domain/kubernetes/workloads.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { placeFailure } from '../../../web/kit/form-errors.ts';
import * as format from '../../../web/kit/format.ts';
import { CSV_HEADER, csvOf } from '../../../web/pages/rightsizing/opportunities/csv.ts';
import { FORMATS } from '../../../web/pages/rightsizing/patch/formats.ts';
import { planPatch } from '../../../web/pages/rightsizing/patch/plan.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { findProgram, mustRun, needs } from '../../support/programs.ts';
import { Gi, Mi, recommendation, repeat } from '../advice/builders.ts';
import { autoscaler, deployment, folderOf, utilization, yaml } from '../cli/patch/builders.ts';

const RUNS = { seed: 7, numRuns: 200 };
const CURRENT = { requests: { cpu: '2', memory: '2Gi' }, limits: { cpu: '4', memory: '2Gi' } };
const RECOMMENDED = { requests: { cpu: '1', memory: '512Mi' }, limits: { memory: '512Mi' } };
const modes = { cpu: 'audit', memory: 'audit' };

const containerOf = (fields) => ({
  name: 'app',
  current: CURRENT,
  recommended: RECOMMENDED,
  removeLimits: ['cpu'],
  ...fields,
});
const workloadOf = (fields, advice) => ({
  ...{ cluster: 'east', namespace: 'shop', kind: 'Deployment', name: 'web', modes, phase: 'Pending', ...fields },
  recommendation: { containers: [containerOf()], riskFlags: [], settings: { cpuLimits: 'remove' }, ...advice },
});

describe("the console's CSV", () => {
  it('gives back any name as text, which no spreadsheet takes for a formula', () => {
    const names = fc.string({ unit: fc.constantFrom(...'=+-@\t\r\n ",;\'a1é') });
    const check = (name) => {
      const row = { ...workloadOf({ name }), containers: [containerOf({ monthlySavingsUSD: { total: -2.5 } })] };
      const [line, ...more] = parseCsv(CSV_HEADER + csvOf([row]), { columns: true });
      expect([line.monthly_savings_usd, more]).to.deep.equal(['-2.5', []]);
      expect(line.name)
        .to.be.oneOf([name, `'${name}`])
        .and.not.match(/^[\s=+@-]/);
    };
    fc.assert(fc.property(names, check), RUNS);
  });

  it('lists a workload without a recommendation too', () => {
    expect(parseCsv(CSV_HEADER + csvOf([workloadOf()]), { columns: true })[0]).to.include({
      name: 'web',
      container: '',
    });
  });
});

describe("the console's patches", () => {
  const hpa = { name: 'web', metric: 'cpu', currentTarget: 40, recommendedTarget: 80 };
  const onlyCpu = { requests: { cpu: '1' }, limits: { cpu: null } };
  const onlyMemory = { requests: { memory: '512Mi' }, limits: { memory: '512Mi' } };
  for (const [why, workload, resources, note] of [
    ['a mode that is off', workloadOf({ modes: { ...modes, cpu: 'off' } }), onlyMemory, 'mode of cpu is off'],
    [
      'an override to off',
      workloadOf({ override: { spec: { memory: { mode: 'off' } } } }),
      onlyCpu,
      'mode of memory is off',
    ],
    ["an autoscaler's input", workloadOf({}, { hpa }), onlyMemory, 'this format cannot move its target'],
    ['a fixed heap', workloadOf({}, { containers: [containerOf({ riskFlags: ['jvm-fixed-heap'] })] }), onlyCpu, 'JVM'],
    [
      'an injected sidecar',
      workloadOf({}, { containers: [containerOf({ riskFlags: ['sidecar'] })] }),
      undefined,
      'injected',
    ],
    ['a decrease after an OOM kill', workloadOf({}, { riskFlags: ['oom-killed'] }), onlyCpu, 'not lowered'],
  ]) {
    it(`leave out ${why}, and say so`, () => {
      const { containers, notes } = planPatch(workload);
      expect(containers[0]?.resources).to.deep.equal(resources);
      expect(notes.join()).to.include(note);
    });
  }

  for (const kind of ['Rollout', 'StrimziPodSet', 'Pod']) {
    it(`give the values alone for the kind ${kind}, and say so`, () => {
      const { containers, notes } = planPatch(workloadOf({ kind }), FORMATS.kubectl);
      expect(containers).to.deep.equal([]);
      expect(notes.join()).to.include(`cannot patch the kind ${kind}`);
      expect(planPatch(workloadOf({ kind }), FORMATS.helm).containers).to.deep.equal(
        planPatch(workloadOf()).containers,
      );
    });
  }

  it("show the recommender's values and its reasons", () => {
    const advice = recommendation({
      containers: [{ limits: { memory: Gi }, usage: { memory: repeat(400 * Mi, 576) } }],
    });
    const { containers, notes } = planPatch({ ...workloadOf(), recommendation: advice });
    expect(containers[0].resources).to.deep.equal({ requests: { cpu: '230m' } });
    expect(notes).to.include(advice.containers[0].heldBack[0].message);
  });

  it("leave the requests to KEDA's autoscaler in every format", () => {
    const plan = planPatch(workloadOf({}, { hpa: { ...hpa, name: 'keda-hpa-web' } }), { movesTarget: true });
    expect([plan.containers[0].resources, plan.target]).to.deep.equal([onlyMemory, undefined]);
  });

  it('move a target and its requests in the order that never leaves too few pods', async () => {
    const raised = containerOf({ recommended: { ...RECOMMENDED, requests: { cpu: '4', memory: '512Mi' } } });
    const objects = ['deployment/web', 'horizontalpodautoscaler.v2.autoscaling/web'];
    for (const [advice, order] of [
      [{ hpa }, objects],
      [{ hpa: { ...hpa, currentTarget: 80 }, containers: [raised] }, objects.toReversed()],
    ]) {
      const commands = FORMATS.kubectl.write([planPatch(workloadOf({}, advice), FORMATS.kubectl)]);
      const { stdout } = await mustRun('sh', ['-c', `kubectl() { echo "$3"; }\n${commands}`]);
      expect(stdout.trim().split('\n')).to.deep.equal(order);
    }
  });

  it('keep a name from breaking out of the command', async () => {
    const name = `web'; echo "$HOME" \`id\``;
    const script = `kubectl() { printf '%s\\n' "$@"; }\n${FORMATS.kubectl.write([planPatch(workloadOf({ name }))])}`;
    expect((await mustRun('sh', ['-c', script])).stdout.split('\n')[2]).to.equal(`deployment/${name}`);
  });

  describe('given to kubectl', () => {
    needs('kubectl');
    const kubectl = async (...args) => parseYaml((await mustRun(findProgram('kubectl'), args)).stdout);

    for (const container of [undefined, 'app']) {
      it(`move the target of ${container ? 'a container' : 'the pod'} with its requests through Kustomize`, async () => {
        const objectsWith = (resources, percent) => [
          deployment(resources),
          autoscaler({ metrics: [utilization('cpu', percent, container)] }),
        ];
        const plan = planPatch(workloadOf({}, { hpa: { ...hpa, container } }), FORMATS.kustomize);
        const folder = folderOf({
          'base.yaml': yaml(...objectsWith(CURRENT, 40)),
          'kustomization.yaml': `resources: [base.yaml]\n${FORMATS.kustomize.write([plan])}`,
        });
        const { stdout } = await mustRun(findProgram('kubectl'), ['kustomize', folder]);
        expect(parseAllDocuments(stdout).map((one) => one.toJS())).to.deep.equal(objectsWith(RECOMMENDED, 80));
      });
    }

    for (const [kind, apiVersion] of [
      ['Deployment', 'apps/v1'],
      ['CronJob', 'batch/v1'],
    ]) {
      it(`change a ${kind}'s resources and nothing else, as a patch and through Kustomize`, async () => {
        const manifestWith = (resources) => {
          const spec = {
            containers: [{ name: 'app', image: 'app', resources }],
            initContainers: [{ name: 'no', image: 'logs', resources }],
          };
          return { apiVersion, kind, metadata: { name: 'web', namespace: 'shop' }, spec: specAround(kind, { spec }) };
        };
        const plans = [
          planPatch(workloadOf({ kind }, { containers: [containerOf(), containerOf({ name: 'no', init: true })] })),
        ];
        const folder = scratchFolder();
        const [base, patch] = [join(folder, 'base.json'), join(folder, 'patch.yaml')];
        writeFileSync(base, JSON.stringify(manifestWith(CURRENT)));
        writeFileSync(patch, FORMATS.patch.write(plans));
        writeFileSync(join(folder, 'kustomization.yaml'), `resources: [base.json]\n${FORMATS.kustomize.write(plans)}`);

        const wanted = manifestWith(RECOMMENDED);
        expect(await kubectl('patch', '--local', '-f', base, '--patch-file', patch, '-o', 'yaml')).to.deep.equal(
          wanted,
        );
        expect(await kubectl('kustomize', folder)).to.deep.equal(wanted);
      });
    }
  });
});

describe("the console's wording", () => {
  it('puts a problem at the field that it is about', () => {
    const fields = [
      { name: 'name', label: 'Name', codes: ['already_exists'] },
      { name: 'resumeAt', label: 'Resume at', codes: [] },
      { name: 'spec.selector', label: 'Selector', codes: [] },
      { name: 'spec.selector.namespaces', label: 'Namespaces', codes: [] },
    ];
    for (const [problem, field, message = problem.message] of [
      [
        new Problem(400, 'invalid_policy', 'name must match pattern "^[a-z]$", for example "eu".'),
        'name',
        'Name must look like "eu".',
      ],
      [new Problem(400, 'invalid_policy', 'spec.selector.namespaces.0 must be a glob.'), 'spec.selector.namespaces'],
      [new Problem(400, 'invalid_policy', 'namespaces is wrong.'), undefined],
      [new Problem(400, 'invalid_resume_at', 'That time has passed.'), 'resumeAt'],
      [new Problem(409, 'already_exists', 'There is one already.'), 'name'],
      [new Problem(503, 'database_unavailable', 'Try again.'), undefined],
    ]) {
      expect(placeFailure(problem, fields)).to.deep.equal({ field, message });
    }
  });

  it('never has a margin lead past the request', () => {
    const cpu = { statistic: 'p95', observed: {}, base: '87m', margin: 0.15, roundedTo: '5m' };
    const steps = describeSteps(
      { current: {}, recommended: { requests: { cpu: '100m' } }, explanation: { cpu } },
      'cpu',
    );
    expect(steps[1]).to.include('makes 100m');
  });

  it('writes figures briefly', () => {
    expect([0, 0.25, 1, 1234.5].map(format.cores)).to.deep.equal(['0 cores', '250m', '1 core', '1,235 cores']);
    expect([0, 1536, -(2 ** 30)].map(format.bytes)).to.deep.equal(['0 B', '1.5 KiB', '-1 GiB']);
    expect([-0.001, 12.5, 1234.5].map(format.roundDollars)).to.deep.equal(['$0.00', '$12.50', '$1,235']);
    expect([0, 59, 3660, 86_460].map(format.duration)).to.deep.equal(['0s', '59s', '1h 1m', '1d']);
    expect([-30, -7000, 5400].map((time) => format.relativeTime(time, 0))).to.deep.equal([
      'just now',
      '1h ago',
      'in 1h 30m',
    ]);
    expect(['rolled_back', 'HPACoupled'].map(format.words)).to.deep.equal(['Rolled back', 'HPA coupled']);
  });
});
