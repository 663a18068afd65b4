import pLimit from 'p-limit';
import { POLICIES } from '../../../modules/rightsizing/adapters/custom-resources.ts';
import { workloadResource } from '../../../platform/adapters/kubernetes/resources.ts';
import { descriptorOf } from '../../../platform/domain/kubernetes/kinds.ts';
import { once } from '../../support/cleanup.ts';
import { needsLab, plannedSeries, sharedLab } from './lab.ts';
import { seriesOf, workloadOf } from './manifests.ts';
import { subjectOf } from './subject.ts';

const AT_ONCE = 6;

let count = 0;

/**
 * A `describe` whose tests each have a namespace with one workload. `define` gets `scenario(title, workload, test)`.
 * They share one agent, started with `flags`, and run side by side unless `serial`.
 */
export function scenarios(title, { flags = () => ({}), serial = false }, define) {
  describe(title, () => {
    needsLab();
    const limit = pLimit(AT_ONCE);
    const runs = [];
    before(async () => {
      const lab = await sharedLab();
      if (!serial) await lab.useAgent(await flags(lab));
    });
    after(async () => (await sharedLab()).stopAgents());

    define((name, description, test) => {
      const namespace = `scenario-${++count}`;
      const workloads = [description].flat().map(workloadOf);
      plannedSeries.push(...workloads.flatMap((workload) => (workload.seriesIn ?? seriesOf)(namespace, workload)));
      const run = once(() => limit(runScenario, namespace, workloads, test));
      runs.push(run);
      it(name, () => {
        // The others are awaited by their own tests.
        if (!serial && !isNarrowedDown()) for (const other of runs) other().catch(() => undefined);
        return run();
      });
    });
  });
}

function isNarrowedDown() {
  return process.argv.some((argument) => /^(?:-[fg]|--f?grep)/.test(argument));
}

async function runScenario(namespace, workloads, test) {
  const lab = await sharedLab();
  await lab.cluster.newNamespace(namespace);
  try {
    await test(...workloads.map((workload) => subjectOf(lab, namespace, workload)));
  } finally {
    // Later suites start their own agents, which should find nothing left to do here.
    await lab.cluster.client.delete(POLICIES, { name: namespace });
    for (const { kind, name } of workloads.filter((one) => descriptorOf(one.kind)))
      await lab.cluster.client.delete(workloadResource(kind), { namespace, name });
  }
}
