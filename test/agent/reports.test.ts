import { expect } from 'chai';
import { workloadStatus } from '../../services/agent/reports.ts';
import { SLOTS, World } from '../applying/world.ts';

describe("the agent's reports", () => {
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
});
