import { join } from 'node:path';
import { expect } from 'chai';
import { parseAllDocuments } from 'yaml';
import { ANNOTATIONS } from '../../../../platform/domain/kubernetes/names.ts';
import { findProgram, mustRun, needs } from '../../../support/programs.ts';
import {
  autoscaler,
  containerAdvice,
  deployment,
  patched,
  recommendation,
  requests,
  utilization,
  yaml,
} from './builders.ts';

const web = (resources) => deployment(resources, { metadata: { namespace: undefined } });
const overlay = (namespace, more = {}) => ({ resources: ['../base'], namespace, ...more });
const cpuIn = (namespace, cpu, name = 'web') =>
  recommendation(containerAdvice(requests(cpu)), { workload: { namespace, name } });
const BASE = {
  'base/kustomization.yaml': { resources: ['web.yaml'] },
  'base/web.yaml': web({ ...requests('1', '1Gi'), limits: { cpu: '2' } }),
};
const BOTH = { ...BASE, 'dev/kustomization.yaml': overlay('dev'), 'prod/kustomization.yaml': overlay('prod') };

describe('patching Kustomize folders', () => {
  needs('kubectl');

  async function built({ folder }, name) {
    const { stdout } = await mustRun(findProgram('kubectl'), ['kustomize', join(folder, name)]);
    const objects = parseAllDocuments(stdout).map((document) => document.toJS());
    const { metadata, spec } = objects.find(({ kind }) => kind === 'Deployment');
    const hpa = objects.find(({ kind }) => kind === 'HorizontalPodAutoscaler');
    return { name: metadata.name, ...spec.template.spec.containers[0].resources, hpa };
  }

  it('follows the namespace, prefixes and suffixes down to the base', async () => {
    const result = await patched(
      {
        ...BASE,
        'eu/kustomization.yml': overlay('overruled', { namePrefix: 'eu-', nameSuffix: '-v2' }),
        'prod/Kustomization': { bases: ['../eu'], namespace: 'prod', namePrefix: 'prod-' },
      },
      [cpuIn('prod', '300m', 'prod-eu-web-v2'), cpuIn('prod', '900m')],
      { namespace: 'ignored' },
    );
    expect(result.changes).to.deep.equal(['base/web.yaml app requests.cpu=300m']);
    expect(await built(result, 'prod')).to.deep.include({ name: 'prod-eu-web-v2', ...requests('300m', '1Gi') });
  });

  const PATCH = yaml(web({ requests: { memory: '2Gi' } }));
  const FORMS = {
    'a file': { patches: [{ path: 'size.yaml' }] },
    'a file with a target': { patches: [{ path: 'any.yaml', target: { kind: 'Deployment', name: 'w.*' } }] },
    'inline text': { patches: [{ patch: PATCH }] },
    'the older list': { patchesStrategicMerge: ['size.yaml'] },
    'inline text in the older list': { patchesStrategicMerge: [PATCH] },
    'a component': { components: ['large'] },
  };
  for (const [title, form] of Object.entries(FORMS)) {
    it(`writes into an overlay's patch, given as ${title}`, async () => {
      const files = {
        ...BOTH,
        'prod/kustomization.yaml': overlay('prod', { namePrefix: 'p-', ...form }),
        'prod/size.yaml': PATCH,
        'prod/any.yaml': PATCH.replace('name: web', 'name: any'),
        'prod/large/kustomization.yaml': {
          apiVersion: 'kustomize.config.k8s.io/v1alpha1',
          kind: 'Component',
          patches: [{ patch: PATCH }],
        },
      };
      const advice = recommendation(containerAdvice(requests('3', '3Gi'), { removeLimits: ['cpu'] }), {
        workload: { namespace: 'prod', name: 'p-web' },
        settings: { cpuLimits: 'remove' },
      });
      const result = await patched(files, advice);
      const prod = await built(result, 'prod');
      expect(prod.requests, result.skips).to.deep.equal({ cpu: '3', memory: '3Gi' });
      expect(prod.limits ?? {}).to.deep.equal({});
      expect(result.texts['base/web.yaml']).to.equal(yaml(BASE['base/web.yaml']));
    });
  }

  it('changes a shared base when the overlays agree', async () => {
    const { changes, skips } = await patched(BOTH, [cpuIn('dev', '300m'), cpuIn('prod', '300m')]);
    expect([...new Set(changes)], skips).to.deep.equal(['base/web.yaml app requests.cpu=300m']);
  });

  it('leaves a shared base alone when they differ, or when one has no recommendation', async () => {
    for (const others of [[cpuIn('dev', '100m')], [cpuIn('dev', '1')], []]) {
      const { changes, skips } = await patched(BOTH, [cpuIn('prod', '300m'), ...others]);
      expect(changes).to.deep.equal([]);
      expect(skips).to.include('prod/Deployment/web app: base/web.yaml is shared with Deployment/web of dev/');
    }
  });

  it('changes the base for one overlay when the other overrides the value', async () => {
    const files = { ...BOTH, 'prod/kustomization.yaml': overlay('prod', FORMS['inline text']) };
    const result = await patched(files, [cpuIn('dev', '100m'), cpuIn('prod', '1500m')]);
    expect((await built(result, 'dev')).requests.cpu).to.equal('100m');
    expect((await built(result, 'prod')).requests.cpu).to.equal('1500m');
  });

  describe('with overlays that the recommendation does not tell apart', () => {
    const current = { ...requests('1', '1Gi'), limits: { cpu: '2' } };
    const advice = recommendation(containerAdvice(requests('300m'), { current }), {
      workload: { namespace: 'staging' },
    });
    const overlays = (staging, prod) => ({
      ...BASE,
      'staging/kustomization.yaml': staging,
      'prod/kustomization.yaml': prod,
    });
    const patches = [{ patch: yaml(web({})) }];

    it('refuses, whether they name no namespace or the same one', async () => {
      for (const [named, namespace] of [[], [undefined, 'staging'], ['staging']]) {
        const { changes, skips } = await patched(overlays(overlay(named), overlay(named)), advice, { namespace });
        expect(changes).to.deep.equal([]);
        expect(skips).to.include('in prod/kustomization.yaml, staging/kustomization.yaml. Say which is which');
      }
    });

    for (const [way, files, options] of [
      ['a namespace in each', overlays(overlay('staging', { patches }), overlay('prod')), {}],
      ['the folder of one', overlays(overlay(undefined, { patches }), overlay()), { within: 'staging' }],
    ]) {
      it(`changes only the one that is meant, given ${way}`, async () => {
        const result = await patched(files, advice, options);
        expect((await built(result, 'staging')).requests.cpu).to.equal('300m');
        expect((await built(result, 'prod')).requests.cpu).to.equal('1');
      });
    }
  });

  describe('with an app that is also the base of another', () => {
    const apps = (more = {}) => ({
      ...BASE,
      'base/kustomization.yaml': { resources: ['web.yaml'], namespace: 'shop' },
      'canary/kustomization.yaml': overlay('shop', { nameSuffix: '-canary', ...more }),
    });

    it('gives each its own values', async () => {
      const files = apps({ patches: [{ target: { kind: 'Deployment' }, patch: yaml(web({})) }] });
      const result = await patched(files, [cpuIn('shop', '300m'), cpuIn('shop', '100m', 'web-canary')]);
      expect((await built(result, 'base')).requests.cpu).to.equal('300m');
      expect((await built(result, 'canary')).requests.cpu).to.equal('100m');
    });

    it('changes neither for the sake of the other', async () => {
      for (const [own, canary] of [
        ['300m', '1'],
        ['1', '300m'],
      ]) {
        const { changes, skips, unmatched } = await patched(apps(), [
          cpuIn('shop', own),
          cpuIn('shop', canary, 'web-canary'),
        ]);
        expect([changes, unmatched]).to.deep.equal([[], []]);
        expect(skips).to.include('base/web.yaml is shared with');
      }
    });
  });

  it('fills an empty patch, so that each overlay gets its own values', async () => {
    const patches = [{ patch: yaml(web({})) }];
    const files = { ...BOTH, 'prod/kustomization.yaml': overlay('prod', { patches }) };
    const result = await patched(files, cpuIn('prod', '300m'));
    expect((await built(result, 'prod')).requests).to.deep.equal({ cpu: '300m', memory: '1Gi' });
    expect((await built(result, 'dev')).requests).to.deep.equal({ cpu: '1', memory: '1Gi' });
  });

  it('reads a base outside the folder, and never writes it', async () => {
    const files = { ...BOTH, 'prod/kustomization.yaml': overlay('prod', FORMS['inline text']) };
    const prod = await patched(files, cpuIn('prod', '3'), { within: 'prod' });
    expect(await built(prod, 'prod')).to.deep.include({ requests: { cpu: '3', memory: '2Gi' }, limits: { cpu: '3' } });

    const dev = await patched(files, cpuIn('dev', '3'), { within: 'dev' });
    expect(dev.changes).to.deep.equal([]);
    expect(dev.skips).to.include('../base/web.yaml, outside the folder');
  });

  it('moves the target of a renamed HPA in the patch that sets it', async () => {
    const hpa = (percent) => autoscaler({ metrics: [utilization('cpu', percent)] }, { namespace: undefined });
    const files = {
      ...BASE,
      'base/web.yaml': yaml(BASE['base/web.yaml'], hpa(70)),
      'prod/kustomization.yaml': overlay('prod', { namePrefix: 'p-', patches: [{ path: 'hpa.yaml' }] }),
      'prod/hpa.yaml': hpa(40),
    };
    const advice = {
      ...cpuIn('prod', '500m', 'p-web'),
      hpa: { name: 'p-web', metric: 'cpu', currentTarget: 40, recommendedTarget: 80 },
    };
    const prod = await built(await patched(files, advice), 'prod');
    expect([prod.requests.cpu, prod.hpa.spec.metrics]).to.deep.equal(['500m', [utilization('cpu', 80)]]);
  });

  const target = { kind: 'Deployment' };
  const jsonPatch = (path) => ({ patches: [{ target, patch: yaml([{ op: 'replace', path, value: 2 }]) }] });
  const OBSTACLES = {
    'a JSON patch': jsonPatch('/spec/template/spec/containers/0/resources/requests/cpu'),
    'through a selector': { patches: [{ target: { labelSelector: 'size=large' }, patch: PATCH }] },
    'uses $patch': { patches: [{ patch: yaml(web({ $patch: 'replace' })) }] },
    'cannot be read': { patches: [{ path: 'missing.yaml' }] },
    'would come back': { patches: [{ patch: yaml(web(null)) }] },
    'a transformer': { transformers: ['plugin.yaml'] },
    'a replacement': { replacements: [{ targets: [{ fieldPaths: ['spec.template.spec.containers.0.resources'] }] }] },
    'JSON patch in prod': {
      patches: [
        {
          target,
          patch: yaml([
            { op: 'add', path: '/spec/template/spec/containers/0/env', value: [{ name: 'GOMEMLIMIT', value: '1GiB' }] },
          ]),
        },
      ],
    },
    'is off': { commonAnnotations: { [ANNOTATIONS.mode]: 'off' } },
  };
  for (const [reason, more] of Object.entries(OBSTACLES)) {
    it(`leaves a workload alone, saying "${reason}"`, async () => {
      const files = { ...BASE, 'prod/kustomization.yaml': overlay('prod', more) };
      const { changes, skips } = await patched(files, cpuIn('prod', '300m'));
      expect(changes).to.deep.equal([]);
      expect(skips).to.include(reason);
    });
  }

  it('is not held up by an unrelated JSON patch, a remote base or a cycle', async () => {
    const resources = ['../base', 'https://me:secret@git.test/app', '../loop'];
    const files = {
      ...BASE,
      'prod/kustomization.yaml': overlay('prod', { resources, ...jsonPatch('/spec/replicas') }),
      'loop/kustomization.yaml': { resources: ['.'] },
    };
    const { changes, skips } = await patched(files, cpuIn('prod', '300m'));
    expect(changes).to.deep.equal(['base/web.yaml app requests.cpu=300m']);
    expect(skips).to.equal('a remote or inline entry of prod/kustomization.yaml: only local files are read');
  });
});
