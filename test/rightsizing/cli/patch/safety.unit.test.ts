import { expect } from 'chai';
import { ANNOTATIONS } from '../../../../platform/domain/kubernetes/names.ts';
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

const WEB = deployment(requests('1', '1Gi'));
const HALVED = containerAdvice(requests('500m', '512Mi'), { current: requests('1', '1Gi') });
const [CPU, MEMORY] = ['web.yaml app requests.cpu=500m', 'web.yaml app requests.memory=512Mi'];

describe('what patching changes', () => {
  it('edits a Rollout, and names what it cannot patch', async () => {
    const rollout = { ...WEB, apiVersion: 'argoproj.io/v1alpha1', kind: 'Rollout' };
    const spec = { workloadRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'base' } };
    const files = {
      'web.yaml': rollout,
      'ref.yaml': { ...rollout, metadata: { name: 'ref', namespace: 'shop' }, spec },
    };
    const workloads = [{ kind: 'Rollout' }, { kind: 'Rollout', name: 'ref' }, { kind: 'StrimziPodSet' }];
    const { changes, skips, unmatched } = await patched(
      files,
      workloads.map((workload) => recommendation(HALVED, { workload })),
    );
    expect(changes).to.deep.equal([CPU, MEMORY]);
    expect(skips).to.include('its pod template is that of base, which workloadRef names');
    expect(skips).to.include('shop/StrimziPodSet/web: Allot cannot patch the kind StrimziPodSet');
    expect(unmatched).to.deep.equal([]);
  });

  it('covers the four kinds, and no namesake from another group', async () => {
    const kinds = ['Deployment', 'StatefulSet', 'DaemonSet', 'CronJob'];
    const files = {
      'a.yaml': WEB,
      'b.yaml': { ...WEB, kind: 'StatefulSet' },
      'c.yaml': { ...WEB, kind: 'DaemonSet' },
      'd.yaml': { ...WEB, apiVersion: 'batch/v1', kind: 'CronJob', spec: { jobTemplate: { spec: WEB.spec } } },
      'e.yaml': { ...WEB, apiVersion: 'apps.kruise.io/v1beta1', kind: 'StatefulSet' },
    };
    const { texts } = await patched(
      files,
      kinds.map((kind) => recommendation(HALVED, { workload: { kind } })),
    );
    expect(Object.keys(texts).filter((path) => texts[path].includes('500m'))).to.deep.equal(
      Object.keys(files).slice(0, 4),
    );
  });

  it('sizes a native sidecar, and never adds an injected one', async () => {
    const withSidecar = (resources) =>
      deployment(undefined, { podSpec: { initContainers: [{ name: 'logs', restartPolicy: 'Always', resources }] } });
    const advice = recommendation([
      containerAdvice(requests('20m'), { name: 'logs', init: true }),
      containerAdvice(requests('50m'), { name: 'istio-proxy' }),
    ]);
    const { texts, skips } = await patched({ 'web.yaml': withSidecar(undefined) }, advice);
    expect(texts['web.yaml']).to.equal(yaml(withSidecar(requests('20m'))));
    expect(skips).to.include('istio-proxy: the manifest has no such container');
  });

  it('is done with the planned values in any spelling, and with a move under 5 %', async () => {
    const near = containerAdvice(requests('500m', '512Mi'), { current: requests('520m', '490Mi') });
    for (const [resources, advice] of [
      [requests(0.5, 536870912), HALVED],
      [requests('5e-1', '0.5Gi'), HALVED],
      [requests('520m', '490Mi'), near],
    ]) {
      const result = await patched({ 'web.yaml': deployment(resources) }, recommendation(advice));
      expect(result).to.deep.include({ changes: [], skips: '' });
    }
  });

  it('lifts a limit of 10 cores for advice of 10.35, small as that move is', async () => {
    const advice = recommendation(containerAdvice({ ...requests('10350m'), limits: { cpu: '10350m' } }));
    const { changes } = await patched({ 'web.yaml': deployment({ ...requests(5), limits: { cpu: 10 } }) }, advice);
    expect(changes).to.deep.equal(['web.yaml app requests.cpu=10350m', 'web.yaml app limits.cpu=10350m']);
  });

  it("does not copy a LimitRange's default limit into the manifest", async () => {
    const limits = { cpu: '2' };
    const advice = recommendation(containerAdvice({ ...requests('500m'), limits }, { current: { limits } }));
    expect((await patched({ 'web.yaml': WEB }, advice)).changes).to.deep.equal([CPU]);
  });
});

describe('what patching leaves alone', () => {
  const annotated = (annotations) => deployment(requests('1', '1Gi'), { metadata: { annotations } });
  const env = [{ name: 'JAVA_OPTS', value: '-Xmx768m' }];
  const pair = (cpu, memory) => ({ ...requests(cpu, memory), limits: { memory } });
  const PAIRED = containerAdvice(pair('500m', '512Mi'), { current: pair('1', '1Gi') });
  const JAVA = deployment({}, { podSpec: { containers: [{ name: 'app', env, resources: PAIRED.current }] } });
  const CASES = [
    ['a mode that is off on the hub', WEB, { modes: { cpu: 'off', memory: 'audit' } }, [MEMORY], 'mode of cpu is off'],
    ['an annotation', annotated({ [ANNOTATIONS.mode]: 'off' }), {}, [], `${ANNOTATIONS.mode} is off`],
    [
      'all but the resource with its own annotation',
      annotated({ [ANNOTATIONS.mode]: 'off', [ANNOTATIONS.cpuMode]: 'audit' }),
      {},
      [CPU],
      'app memory: the annotation',
    ],
    ['throttled CPU', WEB, { riskFlags: ['throttled'] }, [MEMORY], 'was throttled'],
    ['OOM-killed memory', WEB, { riskFlags: ['oom-killed'] }, [CPU], 'was OOM-killed'],
    [
      'a fixed heap',
      deployment(PAIRED.current),
      { containers: [{ ...PAIRED, riskFlags: ['jvm-fixed-heap'] }] },
      [CPU],
      '-Xmx cannot be read',
    ],
    ['a fixed heap that only the manifest shows', JAVA, { containers: [PAIRED] }, [CPU], 'fixed heap'],
    ['low confidence', WEB, { confidence: 0.69 }, [], '0.69 is under --min-confidence 0.7'],
    ['a change that was rolled back', WEB, { phase: 'RolledBack' }, [], 'rolled its last change back'],
    ['a variable', deployment(requests('${CPU}', '1Gi')), {}, [MEMORY], 'no quantity'],
    ['pod-level resources', deployment({}, { podSpec: { resources: requests('1') } }), {}, [], 'the whole pod'],
  ];
  for (const [title, manifest, more, changed, reason] of CASES) {
    it(title, async () => {
      const { changes, skips } = await patched({ 'web.yaml': manifest }, recommendation(HALVED, more));
      expect(changes).to.deep.equal(changed);
      expect(skips).to.include(reason);
    });
  }

  it('but not an increase for a starved container', async () => {
    const advice = recommendation(containerAdvice(requests('2', '2Gi')), { riskFlags: ['throttled', 'oom-killed'] });
    expect((await patched({ 'web.yaml': WEB }, advice)).changes).to.have.length(2);
  });
});

describe('patching a workload with an HPA', () => {
  const hpa = { name: 'web', metric: 'cpu', currentTarget: 40, recommendedTarget: 80 };
  const coupled = (more = {}, containers = HALVED) =>
    recommendation(containers, { riskFlags: ['hpa-coupled'], hpa: { ...hpa, ...more } });
  const V2 = autoscaler({ metrics: [utilization('cpu', 40)] });

  for (const manifest of [V2, autoscaler({ targetCPUUtilizationPercentage: 40 })]) {
    it(`moves the target of ${manifest.apiVersion} with the request`, async () => {
      const { texts, changes } = await patched({ 'web.yaml': WEB, 'hpa.yaml': manifest }, coupled());
      expect(changes).to.deep.equal([CPU, MEMORY, 'hpa.yaml HPA target=80']);
      expect(texts['hpa.yaml']).to.equal(yaml(manifest).replace('40', '80'));
    });
  }

  it('counts an injected container at the request that it keeps', async () => {
    const proxy = containerAdvice(requests('100m'), { name: 'istio-proxy', current: requests('500m') });
    const { changes } = await patched({ 'web.yaml': WEB, 'hpa.yaml': V2 }, coupled({}, [HALVED, proxy]));
    // 40 % of 1500m is 60 % of 1000m.
    expect(changes).to.include('hpa.yaml HPA target=60');
  });

  const CASES = [
    ['its manifest is missing', {}, coupled(), 'is not with that of the workload'],
    ['the recommendation does not know it', V2, recommendation(HALVED), 'made without it'],
    [
      'it ran at its maximum',
      V2,
      coupled({ recommendedTarget: undefined, skipReason: 'max-replicas-reached' }),
      'maximum of replicas',
    ],
    ['it has no target written out', autoscaler({}), coupled({ currentTarget: 80 }), 'no number for its target'],
    ['it has another name', autoscaler(V2.spec, { name: 'other' }), coupled(), 'differs from what'],
    ['it names no namespace', autoscaler(V2.spec, { namespace: undefined }), coupled(), 'the same namespace'],
    [
      'it has gained a metric',
      autoscaler({ metrics: [utilization('cpu', 40), { type: 'Pods' }] }),
      coupled(),
      'other metrics',
    ],
  ];
  for (const [title, manifest, advice, reason] of CASES) {
    it(`sizes only memory when ${title}`, async () => {
      const { changes, skips } = await patched({ 'web.yaml': WEB, 'hpa.yaml': manifest }, advice);
      expect(changes).to.deep.equal([MEMORY]);
      expect(skips).to.include(reason);
    });
  }

  it('lowers the request only as far as the target can follow', async () => {
    const files = { 'web.yaml': WEB, 'hpa.yaml': autoscaler({ metrics: [utilization('cpu', 80)] }) };
    const { changes } = await patched(files, coupled({ currentTarget: 80 }));
    expect(changes).to.deep.equal(['web.yaml app requests.cpu=890m', MEMORY, 'hpa.yaml HPA target=90']);
  });

  it('changes nothing when an HPA that is not there has several metrics', async () => {
    const advice = coupled({ recommendedTarget: undefined, skipReason: 'unsupported-metrics' });
    expect((await patched({ 'web.yaml': WEB }, advice)).changes).to.deep.equal([]);
  });

  it('keeps the request when the target cannot be written', async () => {
    const shared = yaml(V2)
      .replace('maxReplicas: 9', 'maxReplicas: &n 40')
      .replace('Utilization: 40', 'Utilization: *n');
    const { changes, skips } = await patched({ 'web.yaml': WEB, 'hpa.yaml': shared }, coupled());
    expect(changes).to.deep.equal([]);
    expect(skips).to.include('YAML anchor');
  });
});

describe('matching manifests to recommendations', () => {
  const nowhere = deployment(requests('1', '1Gi'), { metadata: { namespace: undefined } });
  const elsewhere = recommendation(containerAdvice(requests('3')), { workload: { namespace: 'staging' } });

  it('takes the only candidate for a manifest without a namespace', async () => {
    expect((await patched({ 'web.yaml': nowhere }, recommendation(HALVED))).changes).to.deep.equal([CPU, MEMORY]);
  });

  it('needs --namespace when there are several', async () => {
    const advice = [recommendation(HALVED), elsewhere];
    const unsure = await patched({ 'web.yaml': nowhere }, advice);
    expect(unsure.changes).to.deep.equal([]);
    expect(unsure.skips).to.include('in shop, staging. Choose one with --namespace');

    const told = await patched({ 'web.yaml': nowhere }, advice, { namespace: 'staging' });
    expect(told.changes).to.deep.equal(['web.yaml app requests.cpu=3']);
    expect(told.unmatched).to.deep.equal([advice[0].workload]);
  });

  it('does not choose between two definitions', async () => {
    const { changes, skips } = await patched({ 'eu/web.yaml': WEB, 'us/web.yaml': WEB }, recommendation(HALVED));
    expect(changes).to.deep.equal([]);
    expect(skips).to.include('more than once, in eu/web.yaml, us/web.yaml');
  });
});
