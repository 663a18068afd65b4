import { expect } from 'chai';
import { gridCovering } from '../../../platform/domain/series.ts';
import { DAY, Gi, HOUR, Mi, recentStep } from '../../support/exporters.ts';
import { needs } from '../../support/programs.ts';
import { sourceAt, startStore, STORES } from '../../support/stores.ts';
import { factCases, RUNS } from './fact-cases.ts';

const END = Math.floor(recentStep() / HOUR) * HOUR;
const WINDOW = 14 * DAY;
const [steps, hours] = [300, HOUR].map((step) => (span) => gridCovering(END - span, END, step));
const GRIDS = {
  ...{ cpu: steps(2 * DAY), memory: steps(2 * DAY), lifetime: steps(2 * DAY), throttling: steps(DAY) },
  ...{ oomKills: hours(WINDOW), oomLimit: hours(WINDOW), restarts: hours(7 * DAY) },
  ...{ cpuRequest: hours(DAY), cpuLimit: hours(DAY) },
};

const sum = (values = []) => values.reduce((total, value) => total + value, 0);
const levels = (values) => [...new Set([...values].map((value) => Number(value.toFixed(6))))];

for (const program of STORES) {
  describe(`the facts that ${program} holds`, () => {
    needs(program);
    let store, main, usage;
    const sourceOf = (clusterLabelValue) => sourceAt(store.url, { clusterLabel: 'cluster', clusterLabelValue });
    const inventoryOf = async (cluster, namespaces = []) => {
      const inventory = await sourceOf(cluster).readInventory({ until: END, namespaces, window: WINDOW });
      return { ...inventory, get: (name) => inventory.workloads.find(({ namespace }) => namespace === name) };
    };
    const signals = (namespace, container = 'app') => usage.of(main.get(namespace)).containers.get(container);
    const podSteps = (namespace) => sum(usage.of(main.get(namespace)).lifetime.values('sum'));

    before(async () => {
      store = await startStore(program, factCases(END));
      main = await inventoryOf('main');
      usage = await sourceOf('main').readUsage({ workloads: main.workloads, until: END, grids: GRIDS });
    });
    after(() => store?.stop());

    describe('init containers', () => {
      it('lists all of them, and tells a native sidecar from one that finishes', () => {
        const byName = Object.fromEntries(main.get('init').containers.map((one) => [one.name, one]));
        expect(byName.app.sidecar).to.equal(undefined);
        expect(byName.proxy).to.include({ init: true, sidecar: true });
        expect(byName.migrate).to.deep.include({ sidecar: false, requests: { cpu: 2000 }, limits: { memory: Gi } });
      });

      it('does not say which it is where the exporter has no restart_policy', async () => {
        const migrate = (await inventoryOf('bare')).get('old').containers.find(({ init }) => init);
        expect([migrate.name, migrate.sidecar]).to.deep.equal(['migrate', undefined]);
      });
    });

    describe('autoscalers', () => {
      const targets = (namespace) =>
        main
          .get(namespace)
          .autoscaler.metrics.map(({ name, target, container = 'pod' }) => `${name} ${container} ${target}`);

      it('keeps the metrics of two containers', () => {
        expect(targets('hpa-containers')).to.have.members(['cpu app 60', 'cpu logger 80']);
      });

      for (const namespace of ['hpa-exported', 'hpa-honored']) {
        it(`does not take the exporter's container for the workload's of that name (${namespace})`, () => {
          expect(targets(namespace)).to.have.members(['cpu pod 70', 'cpu logger 80']);
        });
      }

      it('merges several on one workload', () => {
        expect(targets('hpa-several')).to.have.members(['cpu pod 70', 'queue pod 30']);
        expect(main.get('hpa-several').autoscaler).to.include({ name: 'web', maxReplicas: 5 });
      });
    });

    describe('room on nodes', () => {
      // Each node has 400m and 512Mi of DaemonSets.
      const beside = (cores, gib) => ({
        requests: { cpu: cores * 1000 - 400, memory: gib * Gi - 512 * Mi },
        limits: { cpu: cores * 1000, memory: gib * Gi },
      });
      // Half of what the other DaemonSet, an app and its sidecar leave of the small node.
      const ofDaemon = {
        requests: { cpu: (2000 - 300 - 1000 - 200) / 2, memory: ((4096 - 256 - 1024) * Mi) / 2 },
        limits: { cpu: 2000, memory: 4 * Gi },
      };

      for (const cluster of ['nodes', 'nodes-exported']) {
        it(`is that of the nodes that the pods ran on, or else of any (${cluster})`, async () => {
          const { get } = await inventoryOf(cluster);
          expect(get('on-small').nodeRoom).to.deep.equal(beside(2, 4));
          expect(get('best-effort').nodeRoom).to.deep.equal(beside(2, 4));
          expect(get('moved').nodeRoom).to.deep.equal(beside(64, 256));
          expect(get('pending').nodeRoom).to.deep.equal(beside(16, 64));
          expect(get('logs').nodeRoom).to.deep.equal(ofDaemon);
        });
      }

      it('counts the pods of namespaces that were not asked for', async () => {
        expect((await inventoryOf('nodes', ['logs'])).get('logs').nodeRoom).to.deep.equal(ofDaemon);
      });

      it('is not freed by an outage', async () => {
        expect((await inventoryOf('outage')).get('running').nodeRoom.requests).to.deep.equal({
          cpu: 3000,
          memory: 7 * Gi,
        });
      });

      it('is unknown without the metrics of nodes', async () => {
        expect((await inventoryOf('bare')).get('old').nodeRoom).to.equal(undefined);
      });
    });

    describe('the limit at the time of a kill', () => {
      for (const [namespace, what, kills, limits, container] of [
        ['resized-after', 'is not the one that followed within the hour', 1, [512]],
        ['resized-before', 'is one that came earlier within the hour', 1, [1024]],
        ['killed-again', 'is the raised one for a second kill', 2, [512, 1024]],
        ['other-cause', 'stays when the container restarts for another cause', 1, [512]],
        ['other-cause-fast', 'stays when the reason changes within a minute', 1, [512]],
        ['backing-off', 'stays when it is raised before the restart', 1, [512]],
        ['crash-loop', 'stays when it is raised in a crash loop', 1, [512]],
        ['two-sources', 'stays when cAdvisor reports the kill first', 1, [512]],
        ['no-limit', 'is absent when there was none', 1, []],
        ['slow-scrapes', 'is found between slow scrapes', 1, [512]],
        ['rolled-out', "is the killed pod's, not its successor's", 1, [512]],
        ['never-scraped', 'needs no usage', 1, [512]],
        ['init-killed', 'is known for an init container', 1, [512], 'migrate'],
        ['long-job', 'is known for a container that is not restarted', 1, [512]],
        ['long-ago', 'is known for the whole window', 1, [512]],
      ]) {
        it(what, () => {
          const { oomKills, oomLimit } = signals(namespace, container);
          expect(sum(oomKills.values('sum'))).to.equal(kills);
          expect([...(oomLimit?.values('max') ?? [])].map((bytes) => bytes / Mi)).to.deep.equal(limits);
        });
      }

      it('lies in the hour of the kill, while restarts keep their own grid', () => {
        const { oomKills, oomLimit, restarts } = signals('long-ago');
        const hour = END - 10 * DAY - 5 * HOUR;
        expect([oomKills.span().last, oomLimit.span().last]).to.satisfy(([a, b]) => a === b && a - hour <= HOUR);
        expect([restarts.span(), sum(restarts.values('sum'))]).to.deep.equal([
          { first: END - 4 * HOUR, last: END - 4 * HOUR },
          1,
        ]);
      });
    });

    it('reads past CPU limits only where there was throttling', () => {
      const { cpuRequest, cpuLimit } = signals('throttled');
      expect([cpuRequest, cpuLimit].map((series) => levels(series.values('max')))).to.deep.equal([[1], [2]]);
      expect(signals('barely-throttled')).to.not.have.any.keys('cpuRequest', 'cpuLimit');
    });

    describe('a pod that uses one core for a minute of every five', () => {
      for (const { namespace, what, every, timed } of RUNS) {
        it(`is seen so ${what}, every ${every} s, ${timed ? 'with' : 'without'} its start and end`, () => {
          expect(levels(signals(namespace).cpu.values('max'))).to.deep.equal([1]);
          // The last run may reach past the end.
          expect(podSteps(namespace) / 24).to.be.closeTo(0.2, what.startsWith('across') ? 0.01 : 1e-9);
        });
      }

      it('is seen so when its series linger', () => {
        expect(levels(signals('runs-flat').cpu.values('mean'))).to.deep.equal([1]);
        expect(podSteps('runs-flat') / 24).to.be.closeTo(0.2, 1e-9);
      });

      it('has a lifetime but no rate when it is scraped once', () => {
        expect(signals('runs-once-scraped').cpu).to.equal(undefined);
        expect(podSteps('runs-once-scraped') / 24).to.be.closeTo(0.2, 1e-9);
      });
    });

    describe('lifetime', () => {
      it('counts pods that were never scraped', () => {
        expect(podSteps('runs-unseen') / 24).to.be.closeTo(0.02, 1e-9);
      });

      it('counts a gap that a pod lived through', () => {
        expect([podSteps('gap'), podSteps('stateful-gap')]).to.deep.equal([289, 289]);
        expect(signals('gap').memory.values('max')).to.have.length(145);
      });

      it('does not count the time between two pods of one name', () => {
        expect(podSteps('nightly-stop')).to.equal(145);
      });

      it('makes no peak of the busy first seconds of a longer life', () => {
        expect(Math.max(...signals('scaling').cpu.values('max'))).to.be.below(program === 'prometheus' ? 0.5 : 4.1);
        expect(podSteps('scaling')).to.be.closeTo(36, 1e-6);
      });
    });

    describe('which workloads exist', () => {
      for (const namespace of ['weekly', 'weekly-owners-only', 'weekly-lingering']) {
        it(`has a weekly CronJob, as its last run declared it (${namespace})`, () => {
          expect(main.get(namespace).containers.map(({ requests }) => requests)).to.deep.equal([{ cpu: 2000 }]);
        });
      }

      for (const namespace of ['zero', 'zero-owners-only', 'stateful-zero', 'stateful-unknown', 'shard-down']) {
        it(`has one that only lacks pods (${namespace})`, () => {
          expect(main.get(namespace).containers[0].requests).to.deep.equal({ cpu: 1000, memory: Gi });
        });
      }

      it('knows the autoscaler and the nodes of one that is scaled to zero', () => {
        expect(main.get('zero').autoscaler.name).to.equal('web-hpa');
        expect(main.get('zero').nodeRoom.limits.cpu).to.equal(8000);
      });

      for (const key of [
        'deleted/Deployment/web',
        'just-deleted/Deployment/web',
        'stateful-deleted/StatefulSet/db',
        'daemon-deleted/DaemonSet/db',
        'weekly-deleted/CronJob/import',
        'hourly-deleted/CronJob/import',
      ]) {
        it(`leaves out ${key}, and says so`, async () => {
          const [namespace] = key.split('/');
          expect(main.get(namespace)).to.equal(undefined);
          expect(await inventoryOf('main', [namespace])).to.deep.include({
            workloads: [],
            warnings: [`Not sized: 1 workload that kube-state-metrics no longer lists (${key}).`],
          });
        });
      }

      it('names one that has not run in the window', () => {
        expect(main.warnings).to.include(
          'Not sized: 1 workload without a pod in the last 14 days (yearly/CronJob/import).',
        );
      });

      it('takes an outage for no deletion', async () => {
        const { workloads } = await inventoryOf('outage');
        expect(workloads.map(({ namespace }) => namespace)).to.have.members(['running', 'logs']);
      });
    });

    describe('readings that cannot be true', () => {
      it("drops those beyond any node, and keeps the other pods' of that step", () => {
        const { cpu, memory } = signals('glitch');
        expect(levels(cpu.values('max'))).to.have.members([0.1, 0.2]);
        expect(levels(memory.values('max'))).to.have.members([Gi, 200 * Mi]);
        expect(podSteps('glitch')).to.equal(2 * 289);
      });

      it('drops the memory of a container that another has replaced', () => {
        const { memory } = signals('dead-container');
        expect(levels(memory.values('max', END - 11 * HOUR))).to.deep.equal([200 * Mi]);
        expect(memory.valueAt(memory.grid.length - 200, 'max')).to.equal(900 * Mi);
        expect(podSteps('dead-container')).to.equal(289);
      });

      it('drops a deleted pod whose counter stands still', () => {
        expect(levels(signals('dead-pod').cpu.values('mean', END - 12 * HOUR))).to.deep.equal([0.2]);
        expect(podSteps('dead-pod')).to.equal(289 + 145);
      });

      it('keeps a container that is only idle', () => {
        const { cpu, memory } = signals('idle');
        expect([cpu.span().last, memory.span().last]).to.deep.equal([END, END]);
        expect(podSteps('idle')).to.equal(289);
      });
    });
  });
}
