import { expect } from 'chai';
import { whileLeading } from '../../../platform/agent/election.ts';
import { LEASES } from '../../../platform/agent/lease-lock.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { startWithFlags } from '../../support/cluster-programs.ts';
import { startClusterProxy } from '../../support/cluster-proxy.ts';
import { needsCluster, sharedCluster } from '../../support/cluster.ts';
import { eventually } from '../../support/programs.ts';
import { aborted, failureOf, gate, recordingLog } from './helpers.ts';

/** A Lease that outlasts any test: whoever gets it from another was handed it. */
const PATIENT = { leaseDuration: 600, renewDeadline: 300, retryPeriod: 0.05 };
const BRISK = { leaseDuration: 7, renewDeadline: 6, retryPeriod: 0.05 };

describe('leader election', () => {
  needsCluster();
  let cluster, name, history, candidates;
  beforeEach(async () => {
    cluster = await sharedCluster();
    name = { namespace: await cluster.newNamespace(), name: 'leader' };
    history = [];
    candidates = [];
  });
  afterEach(() => Promise.allSettled(candidates.map((candidate) => candidate.stop())));

  const campaign = (identity, { work = aborted, ...options } = {}) => {
    const stopping = new AbortController();
    const { log, entries } = recordingLog();
    const settings = { client: cluster.client, ...name, ...PATIENT, identity, log, signal: stopping.signal };
    const finished = whileLeading({ ...settings, ...options }, async (leading) => {
      history.push(`${identity} starts`);
      await work(leading).finally(() => history.push(`${identity} ends`));
    });
    const stop = () => {
      stopping.abort();
      return finished;
    };
    const standsBy = () => eventually(() => entries.some(({ msg }) => msg === 'standing by'));
    candidates.push({ stop });
    return { finished, stop, standsBy };
  };
  const until = (entry) =>
    eventually(
      () => history.includes(entry),
      () => history.join(),
    );
  const record = async () => (await cluster.client.get(LEASES, name))?.spec;
  const renewals = async (count) => {
    const times = new Set();
    await eventually(async () => times.add((await record()).renewTime).size > count);
  };
  const setRecord = (spec) => cluster.client.patch(LEASES, name, { type: 'merge', body: { spec } });

  it('picks one of several candidates, who renews without a new transition', async () => {
    for (const identity of ['a', 'b', 'c']) campaign(identity);
    await eventually(() => history.length);
    const { holderIdentity, acquireTime } = await record();
    await renewals(3);
    expect(history).to.eql([`${holderIdentity} starts`]);
    expect(await record()).to.include({ holderIdentity, acquireTime, leaseTransitions: 0, leaseDurationSeconds: 600 });
  });

  it('holds the Lease until the work has ended, and then hands it over', async () => {
    const woundDown = gate();
    const a = campaign('a', { work: (leading) => aborted(leading).then(() => woundDown.opened) });
    await until('a starts');
    await campaign('b').standsBy();
    const stopped = a.stop();
    await renewals(3);
    woundDown.open();
    await stopped;
    await until('b starts');
    expect(history).to.eql(['a starts', 'a ends', 'b starts']);
    expect(await record()).to.include({ holderIdentity: 'b', leaseTransitions: 1 });
  });

  it('stops a leader that is cut off before another starts, and lets it campaign again', async () => {
    const proxy = await startClusterProxy(cluster);
    const a = campaign('a', { ...BRISK, client: proxy.client });
    await until('a starts');
    const b = campaign('b');
    await b.standsBy();
    proxy.fault = () => true;
    await until('b starts');
    proxy.fault = undefined;
    await a.standsBy();
    await b.stop();
    await eventually(() => history.length >= 5);
    expect(history).to.eql(['a starts', 'a ends', 'b starts', 'b ends', 'a starts']);
  });

  it('rides out failed renewals and a deleted Lease', async () => {
    const proxy = await startClusterProxy(cluster);
    campaign('a', { client: proxy.client });
    await until('a starts');
    await campaign('b').standsBy();
    let refusals = 0;
    proxy.fault = ({ answer }) => answer(500, `refusal ${++refusals}`);
    await eventually(() => refusals > 0);
    await cluster.client.delete(LEASES, name);
    const earlier = refusals;
    await eventually(() => refusals > earlier + 4);
    proxy.fault = undefined;
    await renewals(2);
    expect(history).to.eql(['a starts']);
  });

  it('steps down on seeing another holder, and leaves that record alone', async () => {
    const a = campaign('a');
    await until('a starts');
    await setRecord({ holderIdentity: 'other' });
    await until('a ends');
    await a.stop();
    expect(await record()).to.include({ holderIdentity: 'other' });
  });

  it("goes by its own clock, not by the record's times", async () => {
    const spec = { holderIdentity: 'other', leaseDurationSeconds: 600, renewTime: '2001-01-01T00:00:00.000000Z' };
    await cluster.client.create(LEASES, { metadata: name, spec });
    await campaign('a').standsBy();
    expect(history).to.eql([]);
    await setRecord({ leaseDurationSeconds: 1, renewTime: '2201-01-01T00:00:00.000000Z' });
    await until('a starts');
  });

  it('releases the Lease and fails when the work fails', async () => {
    const { finished } = campaign('a', { work: () => Promise.reject(new Error('a bug')) });
    expect((await failureOf(finished)).message).to.equal('a bug');
    expect(await record()).to.include({ holderIdentity: '', leaseDurationSeconds: 1, leaseTransitions: 0 });
  });

  it('refuses timings under which two could lead', async () => {
    expect(await failureOf(campaign('a', { leaseDuration: 300 }).finished)).to.be.instanceOf(SetupError);
  });

  it('takes turns with client-go', async () => {
    const a = campaign('a');
    await until('a starts');
    const rival = startWithFlags('kube-controller-manager', {
      kubeconfig: cluster.kubeconfig,
      'secure-port': 0,
      // It has to run something, and this one finds nothing to do.
      controllers: 'certificatesigningrequest-cleaner-controller',
      'flex-volume-plugin-dir': scratchFolder(),
      'leader-elect-resource-namespace': name.namespace,
      'leader-elect-resource-name': name.name,
      'leader-elect-lease-duration': '600s',
      'leader-elect-renew-deadline': '300s',
      'leader-elect-retry-period': '100ms',
    });
    await eventually(() => /attempting to acquire/i.test(rival.stderr));
    await renewals(6);
    expect(await record()).to.include({ holderIdentity: 'a', leaseTransitions: 0 });

    await a.stop();
    await eventually(async () => (await record()).holderIdentity);
    await campaign('b').standsBy();
    await renewals(6);
    expect(history).to.eql(['a starts', 'a ends']);

    await rival.stop('SIGKILL');
    expect(await record()).to.include({ leaseDurationSeconds: 600 });
    await setRecord({ leaseDurationSeconds: 1 });
    await until('b starts');
    expect(await record()).to.include({ holderIdentity: 'b', leaseTransitions: 2 });
  });
});
