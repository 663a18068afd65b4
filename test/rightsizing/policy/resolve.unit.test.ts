import { expect } from 'chai';
import fc from 'fast-check';
import {
  candidateOf,
  policyAnnotations,
  resolvePolicy,
  sameSettings,
} from '../../../modules/rightsizing/domain/policy/resolve.ts';
import { windowsAt } from '../../../modules/rightsizing/domain/policy/windows.ts';
import { ANNOTATIONS, LABELS } from '../../../platform/domain/kubernetes/names.ts';
import { MIB } from '../../../platform/domain/quantity.ts';
import { DAY, MINUTE } from '../../../platform/domain/time.ts';
import { expectSchema } from '../../support/contract.ts';

const web = { namespace: 'shop', kind: 'Deployment', name: 'web', labels: { tier: 'front' } };
const git = (name, spec) => ({ name, origin: 'git', spec });
const hub = (type, spec) => ({ name: `ro-${type}`, origin: 'hub', type, spec });
const fieldOf = ({ fields }, path) => fields.find((field) => field.path === path);
const over = (lower, upper) => resolvePolicy(web, [hub('global-default', lower), git('upper', upper)]);

describe('resolving a policy', () => {
  it('starts from the built-in values', () => {
    const { rules, modes, settings, warnings, policy } = resolvePolicy(web, []);
    expect(rules).to.deep.equal({
      profile: 'production',
      modes: { cpu: 'audit', memory: 'audit' },
      cpuLimits: 'keep',
      startupBoost: undefined,
      memoryLimitEqualsRequest: undefined,
      strategy: 'in-place',
      fallbackAfter: 10 * MINUTE,
      maintenanceWindows: [],
      freezeWindows: [],
      learningPeriod: 7 * DAY,
      minConfidence: 0.7,
      maxChangePercent: 50,
      minimum: { cpu: 10, memory: 32 * MIB },
      cooldown: DAY,
      rollback: { watchDuration: 30 * MINUTE, oomKills: 1, restarts: 3, throttlingRatio: 0.25, health: undefined },
      hpa: { coordinate: false, min: 40, max: 90 },
      detectJvm: true,
    });
    expect(modes).to.include({ cpuSource: 'global-default', memorySource: 'global-default' });
    expect(JSON.parse(JSON.stringify(settings))).to.deep.equal({ profile: 'production', cpuLimits: 'keep' });
    expect([policy, warnings]).to.deep.equal([undefined, []]);
  });

  it('takes each field from the highest layer that sets it, and never auto-patches when read-only', () => {
    const SOURCES = [
      ['built-in', 'global-default'],
      ['global-default', 'global-default'],
      ['cluster-default-chart', 'cluster-default'],
      ['cluster-default', 'cluster-default'],
      ['policy', 'policy'],
      ['workload-override', 'policy'],
      ['annotation', 'annotation'],
    ];
    const mode = fc.constantFrom(undefined, undefined, undefined, 'off', 'audit', 'auto-patch');
    const sixModes = fc.array(mode, { minLength: 6, maxLength: 6 });
    const property = fc.property(sixModes, sixModes, fc.boolean(), (cpu, memory, readOnly) => {
      const spec = (layer) => ({ cpu: { mode: cpu[layer] }, memory: { mode: memory[layer] } });
      const annotations = { [ANNOTATIONS.cpuMode]: cpu[5], [ANNOTATIONS.memoryMode]: memory[5] };
      const policies = [
        hub('workload-override', spec(4)),
        hub('cluster-default', spec(2)),
        git('shop', spec(3)),
        hub('global-default', spec(0)),
      ];
      const resolution = resolvePolicy({ ...web, annotations }, policies, { defaults: spec(1), readOnly });

      for (const [resource, set] of Object.entries({ cpu, memory })) {
        const top = set.findLastIndex(Boolean);
        const value = readOnly && set[top] === 'auto-patch' ? 'audit' : (set[top] ?? 'audit');
        const [source, modeSource] = SOURCES[top + 1];
        expect(resolution.rules.modes[resource]).to.equal(value);
        expect(resolution.modes).to.include({ [resource]: value, [`${resource}Source`]: modeSource });
        expect(fieldOf(resolution, `${resource}.mode`)).to.include({ value, source });
      }
      expect(resolution).to.include({ policy: 'shop', override: 'ro-workload-override' });
      const { layers, fields, modes, warnings } = resolution;
      expectSchema('EffectivePolicy', { workloadId: 'a/shop/Deployment/web', layers, fields, modes, warnings });
    });
    fc.assert(property, { seed: 3, numRuns: 300 });
  });

  it('uses only the winner, in whatever order the policies come, and says why the others lost', () => {
    const policies = [
      git('low', { priority: 100, profile: 'dev' }),
      git('tied', { priority: 200, profile: 'dev' }),
      { ...hub('policy', { priority: 200 }), name: 'payments' },
      git('elsewhere', { priority: 300, selector: { namespaces: ['other'] } }),
    ];
    const property = fc.property(fc.shuffledSubarray(policies, { minLength: 4 }), (shuffled) => {
      const { policy, rules, layers } = resolvePolicy(web, shuffled);
      expect([policy, rules.profile]).to.deep.equal(['payments', 'production']);
      expect(layers.slice(1).map(({ name, applied, note }) => [name, applied, note])).to.deep.equal([
        ['low', false, 'priority 100 < 200 of payments'],
        ['tied', false, 'priority 200 ties with payments, whose name sorts first'],
        ['payments', true, undefined],
      ]);
    });
    fc.assert(property, { seed: 3, numRuns: 20 });
  });

  const SELECTORS = [
    [{ namespaces: [], kinds: [], workloads: [], matchLabels: {} }, true],
    [{ namespaces: ['other', 'sh*'], kinds: ['Deployment'], matchLabels: { tier: 'front' } }, true],
    [{ namespaces: ['shop'], excludeNamespaces: ['s?op'] }, false],
    [{ namespaces: ['shop'], kinds: ['CronJob'] }, false],
    [{ matchLabels: { tier: 'front', empty: '' } }, false],
    [{ workloads: [{ ...web, name: 'api' }, web] }, true],
    [
      {
        workloads: [
          { ...web, kind: 'StatefulSet' },
          { ...web, namespace: 'other' },
        ],
      },
      false,
    ],
  ];
  for (const [selector, selected] of SELECTORS) {
    it(`${selected ? 'selects' : 'passes over'} shop/web with ${JSON.stringify(selector)}`, () => {
      expect(resolvePolicy(web, [git('p', { selector })]).policy === 'p').to.equal(selected);
    });
  }

  it('skips a policy whose exclusions cannot be read', () => {
    const { policy, layers, warnings } = resolvePolicy(web, [git('p', { selector: { excludeNamespaces: ['[shop'] } })]);
    expect(policy).to.equal(undefined);
    expect(layers[1]).to.include({ name: 'p', applied: false });
    expect(warnings).to.deep.equal(['The policy p is skipped: its selector has a malformed glob.']);
  });

  it('warns of unknown labels only where they could matter', () => {
    const warningsFor = (labels, namespaces) =>
      resolvePolicy({ ...web, labels }, [git('p', { selector: { namespaces, matchLabels: web.labels } })]).warnings;
    expect(warningsFor(undefined)).to.deep.equal([
      'workload labels unknown; matchLabels selectors assumed not to match',
    ]);
    expect([warningsFor({}), warningsFor(undefined, ['other'])]).to.deep.equal([[], []]);
  });

  it('keeps a ratio with the layer that set the limits', () => {
    const ratio = { cpu: { limits: 'ratio', limitRatio: '2' } };
    expect(over(ratio, { cpu: { mode: 'off' } }).settings).to.include({ cpuLimits: 'ratio', cpuLimitRatio: '2' });
    expect(over(ratio, { cpu: { limitRatio: '3' } }).settings).to.include({ cpuLimitRatio: '2' });
    expect(over({}, { cpu: { limits: 'ratio' } }).settings).to.include({ cpuLimits: 'keep' });
    const removed = over(ratio, { cpu: { limits: 'remove' } });
    expect([removed.settings.cpuLimitRatio, fieldOf(removed, 'cpu.limitRatio')]).to.deep.equal([undefined, undefined]);
  });

  it('lets zero and false override, and skips what is invalid', () => {
    const { rules, warnings } = over(
      { guardrails: { learningPeriod: '1h' } },
      { guardrails: { cooldown: '0s', minConfidence: '0', learningPeriod: '2d' }, jvm: { detect: false } },
    );
    expect(rules).to.include({ cooldown: 0, minConfidence: 0, learningPeriod: 3600, detectJvm: false });
    expect(warnings).to.deep.equal(['In upper: guardrails.learningPeriod cannot be "2d", so it is skipped.']);
  });

  it('replaces a list of windows whole, and keeps a broken freeze', () => {
    const freezes = (...freezeWindows) => ({ apply: { freezeWindows } });
    const lower = freezes({ schedule: '@daily', duration: '1h' });
    expect(over(lower, freezes()).rules.freezeWindows).to.deep.equal([]);
    const { rules, warnings } = over(lower, freezes({ schedule: 'fridays', duration: '1h' }));
    expect(windowsAt(rules.freezeWindows, 0)).to.deep.equal({ open: false, broken: true });
    expect(warnings.join()).to.include('In upper: apply.freezeWindows[0].schedule');
  });

  it('returns to the built-in HPA bounds when the layers cross them', () => {
    const resolution = over(
      { hpa: { targetBounds: { maxUtilization: 50 } } },
      { hpa: { targetBounds: { minUtilization: 60 } } },
    );
    expect(resolution.rules.hpa).to.include({ min: 40, max: 90 });
    expect(fieldOf(resolution, 'hpa.targetBounds.minUtilization')).to.include({ value: '40', source: 'built-in' });
    expect(resolution.warnings).to.have.length(1);
  });

  it('reads annotations, the specific above the general, and reports no others', () => {
    const read = {
      [ANNOTATIONS.cpuMode]: 'off',
      [ANNOTATIONS.mode]: 'auto-patch',
      [ANNOTATIONS.memoryMode]: 'never',
      [ANNOTATIONS.strategy]: 'rollout',
      [ANNOTATIONS.profile]: 'dev',
    };
    const annotations = { ...read, 'example.com/password': 'secret' };
    const { rules, warnings } = resolvePolicy({ ...web, annotations }, []);
    expect(rules).to.deep.include({ modes: { cpu: 'off', memory: 'auto-patch' }, strategy: 'rollout', profile: 'dev' });
    expect(warnings.join()).to.include('memory-mode is skipped: "never" is not one of off, audit, auto-patch');
    expect(policyAnnotations(annotations)).to.deep.equal(read);
  });

  it('makes only a resource that is labelled as the hub’s an override', () => {
    const annotations = { [ANNOTATIONS.hubPolicyType]: 'workload-override', [ANNOTATIONS.hubPolicyId]: 'id' };
    const resolved = (labels) => resolvePolicy(web, [candidateOf({ metadata: { name: 'p', labels, annotations } })]);
    expect(resolved({})).to.include({ policy: 'p', override: undefined });
    expect(resolved({ [LABELS.managedBy]: 'hub' }).layers[1]).to.include({
      source: 'workload-override',
      policyId: 'id',
    });
  });

  it('compares settings by their effect', () => {
    const ratio = (cpuLimitRatio) => ({ cpuLimits: 'ratio', cpuLimitRatio });
    expect([sameSettings(undefined, { profile: 'production' }), sameSettings(ratio('2'), ratio('2.0'))]).to.not.include(
      false,
    );
    const different = [{ profile: 'dev' }, { cpuLimits: 'remove' }, { memoryLimitEqualsRequest: false }];
    expect([...different.map((one) => sameSettings({}, one)), sameSettings(ratio('2'), ratio('3'))]).to.not.include(
      true,
    );
  });
});
