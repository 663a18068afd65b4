import { expect } from 'chai';
import { DEFAULT_SETTINGS } from '../../../modules/rightsizing/domain/sizing/profiles.ts';
import { sizeCluster } from '../../../modules/rightsizing/shared/size-cluster.ts';
import { sumOf } from '../../../platform/domain/collections.ts';
import { gridCovering } from '../../../platform/domain/series.ts';
import { DAY, HOUR, recentStep } from '../../support/exporters.ts';
import { needs } from '../../support/programs.ts';
import { size, sourceAt, startStore, STORES } from '../../support/stores.ts';
import { ANY_OWNER, cases } from './cases.ts';

const END = recentStep();
const clusterNamed = (clusterLabelValue) => ({ clusterLabel: 'cluster', clusterLabelValue });

for (const program of STORES) {
  describe(`reading metrics from ${program}`, () => {
    needs(program);
    let store, result;
    before(async () => {
      store = await startStore(program, cases(END));
      result = await size(sourceAt(store.url, clusterNamed('main')), END);
    });
    after(() => store?.stop());

    const web = (namespace) => result.get(`${namespace}/web`);
    const container = (namespace) => web(namespace).containers[0];
    const requestsOf = (namespace) => container(namespace).recommended.requests;
    const apartFromName = (namespace) => ({ ...web(namespace), workload: undefined });
    // 0.2 cores x 1.15, and 200Mi x 1.15 = 230Mi rounded up to 4Mi.
    const USUAL = { cpu: '230m', memory: '232Mi' };

    describe('duplicated and split series', () => {
      it('sizes from the busiest pod and counts both', () => {
        expect(requestsOf('single')).to.deep.equal({ cpu: '230m', memory: '692Mi' });
        expect(container('single').explanation.memory.observed.max).to.equal('600Mi');
        expect(web('single').averageReplicas).to.equal(2);
      });

      it('gives the same result when everything is scraped by two jobs', () => {
        expect(apartFromName('doubled')).to.deep.equal(apartFromName('single'));
      });

      it('gives the same result when kube-state-metrics is scraped without honor_labels', () => {
        expect(apartFromName('exported')).to.deep.equal(apartFromName('single'));
      });

      it('ignores the pause container and the total of the pod', () => {
        expect(web('pause').containers.map(({ name }) => name)).to.deep.equal(['app']);
        expect(requestsOf('pause')).to.deep.equal({ cpu: '230m', memory: '348Mi' });
      });

      it('adds up CPU time that is exported for each core', () => {
        expect(requestsOf('per-core')).to.deep.equal(USUAL);
      });

      it('joins the series of a container that restarted', () => {
        expect(requestsOf('restarted')).to.deep.equal(USUAL);
        expect(web('restarted').averageReplicas).to.equal(1);
      });
    });

    describe('membership', () => {
      it('goes by owners, not by the start of a name', () => {
        expect(result.get('prefix/api').containers[0].recommended.requests.memory).to.equal('116Mi');
        expect(result.get('prefix/api-worker').containers[0].recommended.requests.memory).to.equal('2356Mi');
      });

      it('goes by owners when asked for one workload alone', async () => {
        const api = { namespace: 'prefix', kind: 'Deployment', name: 'api' };
        const grids = { memory: gridCovering(END - HOUR, END, 300) };
        const usage = await sourceAt(store.url, clusterNamed('main')).readUsage({
          workloads: [api],
          until: END,
          grids,
        });
        expect(new Set(usage.of(api).containers.get('app').memory.values('sum'))).to.deep.equal(
          new Set([100 * 2 ** 20]),
        );
      });

      it('keeps kinds of the same name apart', () => {
        const memory = result
          .inNamespace('kinds')
          .map(({ workload, containers }) => [workload.kind, containers[0].recommended.requests.memory]);
        expect(Object.fromEntries(memory)).to.deep.equal({
          DaemonSet: '232Mi',
          Deployment: '116Mi',
          StatefulSet: '460Mi',
        });
      });

      it('keeps clusters in one store apart, whatever their label holds', async () => {
        const other = await size(sourceAt(store.url, clusterNamed('Other "Cluster"')), END);
        expect(other.items.map(({ containers }) => containers[0].explanation.memory.observed.max)).to.deep.equal([
          '4Gi',
        ]);
      });

      it("does not hand a pod's past to the next owner of its name", () => {
        const { containers, dataCoverage } = result.get('reused/db');
        expect(containers[0].recommended.requests).to.deep.equal(USUAL);
        expect(dataCoverage.samples).to.equal(66);
      });

      it('follows the controller among several owners', () => {
        expect(requestsOf('second-owner')).to.deep.equal(USUAL);
      });

      it('sizes every pod under its top-most controller, and groups generated names', () => {
        const items = result.inNamespace('foreign');
        const replicas = items.map(({ workload: { kind, name }, averageReplicas }) => [
          `${kind}/${name}`,
          averageReplicas,
        ]);
        expect(Object.fromEntries(replicas)).to.deep.equal({
          'Rollout/canary': 2,
          'DeploymentConfig/legacy': 1,
          'StrimziPodSet/kafka': 1,
          'Cluster/pg': 2,
          'Gizmo/pg': 1,
          'Job/once': 1,
          'Job/ci': 2,
          'Pod/debug': 1,
          'Pod/runner': 2,
          'Pod/etcd': 1,
          'Pod/kube-apiserver': 1,
        });
        for (const { containers } of items) expect(containers[0].recommended.requests.memory).to.equal(USUAL.memory);
      });

      it("has totals that equal the sum of the pods' requests", async () => {
        const source = sourceAt(store.url, clusterNamed('main'));
        const request = { until: END, now: END, namespaces: ['foreign'], settings: DEFAULT_SETTINGS };
        const { workloads } = await sizeCluster(source, request);
        const requested = (resource) => sumOf(workloads, ({ advice }) => advice.totals[resource].requested);
        const cores = sumOf(ANY_OWNER, ([, , cpu]) => cpu);
        expect([requested('cpu'), requested('memory')]).to.deep.equal([cores, cores * 2 ** 30]);
      });

      it('names the pods and the owners of which kube-state-metrics says nothing', () => {
        expect(result.warnings).to.include.members([
          'Not sized: 1 pod with usage but no kube_pod_owner series (foreign/unlisted).',
          'No kube_job_owner series, so no owner is known, for 2 workloads: foreign/Job/ci, foreign/Job/once.',
        ]);
      });

      it('reads only the namespaces asked for, as names and not as patterns', async () => {
        const some = await size(sourceAt(store.url, clusterNamed('main')), END, [
          'exported',
          'pre.*',
          '"} or vector(1) #',
        ]);
        expect(some.items).to.deep.equal([web('exported')]);
      });
    });

    describe('pods that come and go', () => {
      for (const id of ['template/web', 'same-name/db']) {
        it(`takes usage from dead pods and declarations from live ones (${id})`, () => {
          const { containers, averageReplicas } = result.get(id);
          expect(containers.map(({ name }) => name)).to.deep.equal(['app']);
          expect(containers[0].current).to.deep.equal({ requests: { cpu: '1', memory: '1Gi' }, limits: {} });
          expect(containers[0].recommended.requests.memory).to.equal('920Mi');
          expect(averageReplicas).to.equal(1);
        });
      }

      it('reads a gap as no data, not as no use', () => {
        expect(container('gap').explanation.cpu.observed.p50).to.equal('200m');
        // 289 steps, of which the 144 in twelve hours are empty. The pod ran in all of them.
        expect(web('gap').dataCoverage.samples).to.be.within(144, 145);
        expect(web('gap').averageReplicas).to.equal(1);
      });

      it('keeps the usage from a time when kube-state-metrics was down', () => {
        expect(requestsOf('owner-outage').memory).to.equal('692Mi');
      });

      it('leaves out a workload that was deleted days ago', () => {
        expect(web('gone')).to.equal(undefined);
      });

      it('does not shrink a container that was added ten minutes ago', () => {
        const [added] = web('young').containers;
        expect(added.name).to.equal('added');
        expect(added.recommended).to.deep.equal(added.current);
        expect(added.explanation.memory.notes).to.deep.equal(['kept current: too little data']);
        expect(web('young').riskFlags).to.include('low-confidence');
      });

      it('sizes a native sidecar, and not an init container that has finished', () => {
        const [, proxy, ...others] = web('init').containers;
        expect(proxy).to.deep.include({ name: 'proxy', init: true, riskFlags: ['sidecar'] });
        expect([proxy.current.requests.memory, proxy.recommended.requests.memory]).to.deep.equal(['1Gi', '48Mi']);
        expect(others).to.deep.equal([]);
      });
    });

    describe('scrape intervals', () => {
      for (const namespace of [15, 60, 180, 300].flatMap((every) => [`every-${every}`, `every-${every}-offset`])) {
        it(`gives the same result for ${namespace}`, () => {
          expect(container(namespace).recommended).to.deep.equal({
            requests: { cpu: '1150m', memory: '232Mi' },
            limits: { cpu: '2400m' },
          });
          expect(container(namespace).riskFlags).to.deep.equal(['throttled']);
          expect(web(namespace).dataCoverage.samples).to.be.within(287, 288);
          expect(web(namespace).averageReplicas).to.equal(1);
        });
      }
    });

    describe('samples that are no measurement', () => {
      it('drops NaN, infinite, negative and stale ones', () => {
        expect(requestsOf('some-junk')).to.deep.equal(USUAL);
      });

      it('says "no data" when none is left', () => {
        expect(web('only-junk')).to.equal(undefined);
        expect(result.warnings).to.include('No data, so no recommendation, for 1 workload: only-junk/Deployment/web.');
      });

      it('leaves a resource without samples as it is', () => {
        expect(container('junk-memory').recommended).to.deep.equal({
          requests: { cpu: '230m', memory: '1Gi' },
          limits: { memory: '2Gi' },
        });
        expect(result.warnings.join('\n')).to.match(/No memory data.*junk-memory\/Deployment\/web \(app\)/);
      });

      it('rounds declared values as Kubernetes does', () => {
        expect(container('quantities').current).to.deep.equal({
          requests: { cpu: '500m', memory: '214748365' },
          limits: { memory: '1290000000' },
        });
      });
    });

    describe('restarts and OOM kills', () => {
      for (const namespace of ['cron-oom', 'cron-never']) {
        it(`raises a CronJob that dies before its peak is sampled (${namespace})`, () => {
          const [job, ...others] = result.inNamespace(namespace);
          expect(others).to.deep.equal([]);
          expect(job.riskFlags).to.include.members(['oom-killed', 'short-lived']);
          expect(job.containers[0].recommended).to.deep.equal({
            requests: { cpu: '1', memory: '120Mi' },
            limits: { memory: '120Mi' },
          });
          expect(job.containers[0].explanation.memory.notes).to.include('raised: oom-killed');
        });
      }

      for (const [namespace, what, flags, cure] of [
        ['oom', 'a kill three days ago', ['oom-killed'], '120Mi'],
        ['oom-counter', "a kill that only cAdvisor's counter shows", ['oom-killed'], '120Mi'],
        ['oom-at-start', "a kill before a new pod's first scrape", ['oom-killed'], '120Mi'],
        ['oom-long-ago', 'only the limit of a kill eight days ago', [], '120Mi'],
        ['oom-before-history', "nothing from before the store's history", [], undefined],
        ['restarts', 'restarts of all pods together', ['restarting'], undefined],
        ['two-restarts', 'restarts once, however often they are scraped', [], undefined],
      ]) {
        it(`counts ${what}`, () => {
          const { riskFlags, demand } = container(namespace);
          expect([riskFlags, demand.memory.starved?.limit]).to.deep.equal([flags, cure]);
        });
      }
    });

    describe('autoscalers, JVMs, GPUs and prices', () => {
      it('moves the target with the request', () => {
        expect(web('hpa').hpa).to.deep.equal({
          name: 'web-hpa',
          metric: 'cpu',
          resources: ['cpu'],
          currentTarget: 70,
          recommendedTarget: 90,
          minReplicas: 1,
          maxReplicas: 5,
        });
        expect(requestsOf('hpa').cpu).to.equal('780m'); // 1000m x 70 / 90
      });

      it('sees one minute at the maximum', () => {
        expect(web('hpa-at-max').hpa.skipReason).to.equal('max-replicas-reached');
      });

      it('forgets an autoscaler that was deleted', () => {
        expect(web('hpa-deleted').hpa).to.equal(undefined);
      });

      it('guesses a JVM from its image', () => {
        expect(container('jvm').explanation.memory.jvm).to.include({ heapSizing: 'default', source: 'image' });
        expect(container('jvm').recommended).to.deep.equal({ requests: USUAL, limits: { memory: '2Gi' } });
      });

      it("averages a pod's GPUs, each counted once", () => {
        const { gpu } = web('gpu');
        expect(gpu).to.include({
          status: 'under-used',
          gpus: 2,
          utilizationP95: 20,
          memoryUtilizationP95: 20,
          memoryTotalBytes: 40 * 2 ** 30,
        });
        expect(gpu).to.include({ model: 'NVIDIA A100-SXM4-40GB', monthlyCostUSD: 2920, unusedMonthlyCostUSD: 2336 });
        expect(gpu.suggestions.map(({ kind }) => kind)).to.deep.equal(['time-slicing', 'mig', 'smaller-gpu']);
      });

      it('shows no GPUs for a workload whose pods have ended, also where it is alone', async () => {
        const later = await size(sourceAt(store.url, clusterNamed('main')), END + 2 * HOUR, ['gpu']);
        expect(later.items.map(({ workload, gpu }) => [workload.name, gpu])).to.deep.equal([['web', undefined]]);
      });

      it('prices savings at the mean of the nodes', () => {
        expect(web('single').pricing).to.deep.equal({
          source: 'metrics',
          cpuCoreHourUSD: 0.04,
          memoryGiBHourUSD: 0.005,
        });
        // 0.77 cores x 0.04 x 2 x 730, and 332Mi / 1024 x 0.005 x 2 x 730.
        expect(web('single').monthlySavingsUSD).to.deep.equal({ cpu: 44.97, memory: 2.37, total: 47.34 });
      });
    });

    it('gives the same steps whether a period is read whole or in parts', async () => {
      const workload = { namespace: 'every-60', kind: 'Deployment', name: 'web' };
      const read = async (from, to) => {
        const grid = gridCovering(from, to, 300);
        const usage = await sourceAt(store.url, clusterNamed('main')).readUsage({
          workloads: [workload],
          until: to,
          grids: { cpu: grid, memory: grid },
        });
        return [...usage.of(workload).containers.get('app').cpu.values('max')].map((cores) => cores.toFixed(9));
      };
      expect([...(await read(END - DAY, END - HOUR)), ...(await read(END - HOUR + 1, END))]).to.deep.equal(
        await read(END - DAY, END),
      );
    });
  });
}
