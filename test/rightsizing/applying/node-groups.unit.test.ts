import { expect } from 'chai';
import { changeOf } from '../../../modules/cost/domain/savings/balance.ts';
import { decide } from '../../../modules/rightsizing/domain/applying/decide.ts';
import {
  isSizedByGroup,
  joinGroups,
  splitByGroup,
  stateOfGroup,
} from '../../../modules/rightsizing/domain/applying/node-groups.ts';
import { Pass } from '../../../modules/rightsizing/domain/applying/pass.ts';
import { Mi } from '../../support/exporters.ts';
import { SLOTS, World } from './world.ts';

const withMemory = (request) => SLOTS.map(({ resource }) => ({ request: resource === 'cpu' ? 100 : request * Mi }));

/** The agent has lowered all four pods when the first advice by group comes. One of them is on a large node. */
function lowered(strategy) {
  const policy = { memory: { mode: 'auto-patch' }, apply: { strategy } };
  const world = new World({ template: withMemory(1000), replicas: 4, policy });
  world.recommend(withMemory(600));
  world.run(61);
  world.recommendation.nodeGroups = [];
  const nodeOf = ({ metadata }) => ({
    status: { allocatable: { cpu: metadata.name === world.pods[0].metadata.name ? '16' : '2', memory: '8Gi' } },
  });
  return [world, () => ({ ...world.situation(), nodeOf })];
}

describe('Applying by node group', () => {
  it('is not for a workload whose template the agent writes', () => {
    const isSplit = ([world, situation]) => isSizedByGroup(situation(), world.state);
    expect([isSplit(lowered('in-place')), isSplit(lowered('rollout'))]).to.deep.equal([true, false]);
  });

  it('still answers for earlier changes, in the one group that they harm and for its share of the saving', () => {
    const [world, situation] = lowered('in-place');
    world.oomKill();
    const whole = new Pass(situation(), world.state);
    joinGroups(
      whole,
      splitByGroup(situation(), world.state).map(({ target, state }) => decide(target, state)),
    );

    const { state } = whole;
    expect(state).to.deep.include({ phase: 'RolledBack', reason: 'OOMKills', holds: [], changes: [] });
    expect(state.message).to.match(/^On nodes of up to 16cpu-8Gi: 1 OOM kill/);
    expect(['2cpu-8Gi', '16cpu-8Gi', '4cpu-8Gi'].map((name) => stateOfGroup(state, name).holds.length)).to.deep.equal([
      2, 1, 0,
    ]);
    expect(changeOf(state.outbox.find(({ type }) => type === 'rolled_back')).memory).to.equal((-400 * Mi) / 4);
  });
});
