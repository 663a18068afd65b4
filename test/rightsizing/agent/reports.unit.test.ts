import { expect } from 'chai';
import { workloadStatus } from '../../../modules/rightsizing/agent/reports.ts';
import { reportedFacts, withReported } from '../../../modules/rightsizing/domain/sizing/sizing-inputs.ts';
import { SLOTS, World } from '../applying/world.ts';

describe("the agent's reports", () => {
  it('keep a limit that a rollback has lifted out of the next advice', () => {
    const limits = { cpu: 2000, memory: 2 ** 38 };
    const workload = { containers: ['app', 'logs'].map((name) => ({ name, requests: {}, limits })) };
    const inputs = reportedFacts({ liftedLimits: [{ container: 'app', resource: 'memory' }] });
    const sized = withReported(workload, inputs).containers.map((container) => container.limits);
    expect(sized).to.deep.equal([{ cpu: 2000, memory: undefined }, limits]);
  });

  // The hub refuses a whole batch for half of a character.
  for (const padding of ['', ' ']) {
    it(`cut a pause's long reason between characters${padding && ', wherever those begin'}`, () => {
      const template = SLOTS.map(() => ({ request: 1000 }));
      const world = new World({ template, replicas: 2, policy: { cpu: { mode: 'auto-patch' } } });
      world.flags = { paused: true, pauseReason: padding + '🔥'.repeat(510) };
      world.recommend(template);
      world.run();

      const situation = world.situation();
      const record = { spec: {}, status: { message: `Paused: ${world.flags.pauseReason}` } };
      const view = {
        objectOf: () => situation.object,
        recordOf: () => record,
        targetOf: () => situation,
        namespaces: new Map(),
      };
      const status = workloadStatus({ view, resolver: { resolve: () => situation.policy } }, situation.workload, 0);
      for (const { message } of [status, world.events.find(({ reason }) => reason === 'Paused')]) {
        expect(message).to.have.length.within(1023, 1024);
        expect(message).not.to.match(/\p{Cs}/u);
      }
    });
  }

  it('name the values that it replaced, by which allot patch knows the manifests', () => {
    const template = SLOTS.map(() => ({ request: 1000 }));
    const world = new World({ template, replicas: 2, policy: { cpu: { mode: 'auto-patch' } } });
    world.recommend(SLOTS.map(() => ({ request: 600 })));
    world.run();

    const situation = world.situation();
    const record = { spec: {}, status: world.state };
    const view = {
      objectOf: () => situation.object,
      recordOf: () => record,
      targetOf: () => situation,
      namespaces: new Map(),
    };
    const status = workloadStatus({ view, resolver: { resolve: () => situation.policy } }, situation.workload, 0);
    expect(status.live[0].requests.cpu).to.equal('600m');
    expect(status.original.sizes[0]).to.include({ resource: 'cpu', request: '1' });
  });
});
