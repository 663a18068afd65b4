import { expect } from 'chai';
import { approve } from '../../../modules/rightsizing/hub/automation/approvals.ts';
import { noteExpiredApprovals } from '../../../modules/rightsizing/hub/automation/lapses.ts';
import { resumeEndedPauses, setAutomation } from '../../../modules/rightsizing/hub/automation/pauses.ts';
import { SourceError } from '../../../platform/domain/problem.ts';
import { expectProblem, ok, rerun } from '../../support/api.ts';
import { onEachEngine } from '../../support/hub.ts';
import { eventually } from '../../support/programs.ts';
import {
  codeOf,
  eventOf,
  freezeUsage,
  ifMatch,
  inHours,
  operatorOf,
  reason,
  refOf,
  SHOP,
  sourceOf,
  statusesOf,
  statusOf,
  useCluster,
} from './fixtures.ts';

onEachEngine('automation', (newStorage) => {
  const { hub, cluster } = useCluster(newStorage);

  describe('pauses', () => {
    const setCluster = (body, headers) =>
      hub.api.setClusterAutomation({ path: cluster.path, headers, body: { reason, ...body } });
    const setFleet = (body, headers) => hub.api.setFleetAutomation({ headers, body: { reason, ...body } });
    const flags = async () => (await cluster.config()).flags;

    it('reach the agent, and those of the fleet and of a cluster end apart', async () => {
      const resumeAt = inHours(1);
      const own = await ok(setCluster({ paused: true, resumeAt }, ifMatch(0)));
      expect(await flags()).to.deep.equal({
        paused: true,
        pauseScope: 'cluster',
        pauseReason: reason,
        pausedAt: own.since,
        resumeAt,
      });
      await ok(setFleet({ paused: true, reason: 'incident' }));
      expect(await flags())
        .to.include({ pauseScope: 'fleet', pauseReason: 'incident' })
        .and.not.have.property('resumeAt');

      const automation = await ok(setCluster({ paused: false }));
      expect(automation).to.include({ paused: false, version: 2 }).and.not.have.property('resumeAt');
      expect(await cluster.admin()).to.deep.include({ automation, paused: true, version: 1 });
      const { body, headers } = await hub.api.getFleetAutomation();
      expect(body.clusters).to.deep.include({ cluster: cluster.name, automation, paused: true });
      await ok(setFleet({ paused: false }, { 'if-match': headers.get('etag') }));
      expect(await flags()).to.deep.equal({ paused: false });
      expect((await cluster.changes({ targetId: '*' })).map(({ action }) => action)).to.deep.equal([
        'AutomationPaused',
        'AutomationResumed',
      ]);
    });

    it('are refused on a stale version or a bad end', async () => {
      expect(await statusesOf([1, 2, 3].map(() => setCluster({ paused: true }, ifMatch(0))))).to.deep.equal([
        200, 412, 412,
      ]);
      for (const set of [setCluster, setFleet]) {
        await expectProblem(set({ paused: true }, ifMatch(99)), 412, 'version_conflict');
        await expectProblem(set({ paused: true, resumeAt: inHours(-1) }), 400, 'invalid_resume_at');
        await expectProblem(set({ paused: false, resumeAt: inHours(1) }), 400, 'invalid_resume_at');
      }
      const elsewhere = { path: { cluster: 'nowhere' }, body: { paused: true, reason } };
      await expectProblem(hub.api.setClusterAutomation(elsewhere), 404, 'cluster_not_found');
    });

    it('are ended or shortened only by an admin where prod is concerned', async () => {
      const asOperator = (target, body) =>
        codeOf(setAutomation(hub.modules.rightsizing, operatorOf(), target, { reason, ...body }));
      for (const target of [{}, cluster.path]) {
        expect(await asOperator(target, { paused: true, resumeAt: inHours(2) })).to.equal('accepted');
        expect(await asOperator(target, { paused: true, resumeAt: inHours(1) })).to.equal('admin_required');
        expect(await asOperator(target, { paused: true })).to.equal('accepted');
        expect(await asOperator(target, { paused: false })).to.equal('admin_required');
      }
      await ok(setFleet({ paused: false }));
      expect((await flags()).paused).to.equal(true);
      await cluster.update({ environment: 'non-prod' });
      expect(await asOperator(cluster.path, { paused: false })).to.equal('accepted');
    });

    it('end by themselves, once, however many replicas look', async () => {
      const pauseUntilNow = async () => {
        await ok(setCluster({ paused: true, resumeAt: inHours(1) }));
        await resumeEndedPauses(hub.modules.rightsizing);
        expect((await flags()).paused).to.equal(true);
        await hub.db('pauses').where({ target: cluster.name }).update({ resume_at: hub.db.fn.now() });
      };
      await pauseUntilNow();
      await eventually(async () => !(await flags()).paused);
      await pauseUntilNow();
      await Promise.all([1, 2, 3, 4].map(() => resumeEndedPauses(hub.modules.rightsizing)));
      await eventually(async () => !(await flags()).paused);
      const resumed = await cluster.changes({ cluster: cluster.name, action: 'AutomationResumed' });
      expect(resumed.map(({ actor, version }) => [actor.type, version])).to.deep.equal([
        ['system', 2],
        ['system', 4],
      ]);
    });
  });

  describe('approvals', () => {
    beforeEach(() => cluster.makeReady());
    const request = async (fields) => ({
      recommendationID: (await cluster.workload('cart')).recommendation.id,
      reason,
      ...fields,
    });
    const approveCart = async (fields) =>
      hub.api.approveRecommendation({ path: { id: cluster.idOf('cart') }, body: await request(fields) });
    const state = async () => (await cluster.workload('cart')).approval.state;
    const pending = async () => (await cluster.config()).approvals;
    const use = (name, { id }) =>
      eventOf(name, { type: 'applied', reason: 'ApprovedOnce', details: { approvalId: id } });

    it('are sent to the agent until its event uses them up', async () => {
      const approval = await ok(approveCart({ overrideReadiness: true }));
      const { id, recommendationID, approvedAt, expiresAt } = approval;
      expect(Date.parse(expiresAt) - Date.parse(approvedAt)).to.be.closeTo(24 * 3600_000, 10_000);
      expect(await pending()).to.deep.equal([
        { id, recommendationID, approvedAt, expiresAt, workload: refOf('cart'), approvedBy: 'token:1' },
      ]);
      const [change] = await cluster.changes({ workloadId: cluster.idOf('cart') });
      expect(change).to.deep.include({ action: 'WorkloadApproved', after: { ...approval, overrideReadiness: true } });

      await ok(
        cluster.send([
          use('catalog', approval),
          use('cart', { id: 'no uuid' }),
          { ...use('cart', approval), type: 'failed' },
        ]),
      );
      expect(await state()).to.equal('pending');
      const event = use('cart', approval);
      for (const one of [event, use('cart', approval)]) await ok(cluster.send([one]));
      expect((await cluster.workload('cart')).approval).to.include({ state: 'consumed', consumedEventId: event.id });
      expect(await pending()).to.deep.equal([]);
    });

    const lapses = () => cluster.changes({ workloadId: cluster.idOf('cart'), action: 'ApprovalLapsed' });
    const expectLapse = async (expected, why) => {
      const { approval } = await cluster.workload('cart');
      expect([approval.state, await pending()]).to.deep.equal([expected, []]);
      expect(approval).to.have.property('lapsedAt');
      expect(approval.lapseReason).to.match(why);
      await eventually(async () => (await lapses()).length > 0);
      expect((await lapses()).map((entry) => [entry.reason, entry.after])).to.deep.equal([
        [approval.lapseReason, approval],
      ]);
    };
    const override = async (spec) => {
      const path = { id: cluster.idOf('cart') };
      await ok(hub.api.putWorkloadOverride({ path, body: { spec, reason } }));
      await hub.settled();
    };

    it('stand when a run gives the same values, and then name its recommendation', async () => {
      freezeUsage(cluster.source);
      await rerun(hub.api, cluster.name);
      const raced = await Promise.all([1, 2, 3].map(() => ok(approveCart())));
      const { approval } = await cluster.workload('cart');
      await rerun(hub.api, cluster.name);
      const { id: latest } = (await cluster.workload('cart')).recommendation;
      expect((await pending()).map(({ id, recommendationID }) => [id, recommendationID])).to.deep.equal([
        [approval.id, latest],
      ]);
      expect(await state()).to.equal('pending');
      const replaced = raced.map(({ id }) => id).filter((id) => id !== approval.id);
      expect((await lapses()).map(({ target }) => target.id)).to.have.members(replaced);
      await expectProblem(approveCart({ recommendationID: raced[0].recommendationID }), 409, 'recommendation_stale');
    });

    it('lapse when the values change, and say so, yet a late event still counts', async () => {
      const approval = await ok(approveCart());
      await override({ guardrails: { minCPU: '3' } });
      await expectLapse('superseded', /^A later run advises other values: 3 instead of \d+m for the cpu request of /);
      await ok(cluster.send([use('cart', approval)]));
      expect((await cluster.workload('cart')).approval)
        .to.include({ state: 'consumed' })
        .and.not.have.property('lapseReason');
    });

    it('are kept from the agent between a new policy and the run that shows what it changes', async () => {
      const source = cluster.source;
      freezeUsage(source);
      await rerun(hub.api, cluster.name);
      const { id } = await ok(approveCart());
      cluster.source = { readInventory: () => Promise.reject(new SourceError('down')) };
      await override({ guardrails: { maxCPU: '64' } });
      expect([await state(), await pending()]).to.deep.equal(['pending', []]);
      cluster.source = source;
      await rerun(hub.api, cluster.name);
      expect((await pending()).map((approval) => approval.id)).to.deep.equal([id]);
    });

    it('lapse when the workload is excluded', async () => {
      await ok(approveCart());
      await override({ cpu: { mode: 'off' }, memory: { mode: 'off' } });
      await expectLapse('superseded', /to off for CPU and off for memory/);
    });

    it('lapse when the recommendation goes', async () => {
      await ok(approveCart());
      await ok(cluster.report([statusOf('cart')]));
      cluster.source = sourceOf([SHOP[0], SHOP[2]]);
      await rerun(hub.api, cluster.name);
      await expectLapse('superseded', /no longer has a recommendation/);
    });

    it('lapse with their cluster', async () => {
      const { id } = await ok(approveCart());
      const headers = ifMatch((await cluster.admin()).version);
      await ok(hub.api.deleteCluster({ path: cluster.path, headers, body: { reason } }));
      expect((await lapses()).map(({ target, after }) => [target.id, after.state])).to.deep.equal([[id, 'superseded']]);
    });

    it('lapse with time, in one audit entry however many replicas look', async () => {
      const { id } = await ok(approveCart({ expiresAt: inHours(1) }));
      await hub.db('approvals').where({ id }).update({ expires_at: hub.db.fn.now() });
      await Promise.all([1, 2, 3].map(() => noteExpiredApprovals(hub.modules.rightsizing)));
      await rerun(hub.api, cluster.name);
      await expectLapse('expired', /expired before the agent applied it/);
    });

    it('are refused outside audit, beyond a week, and to those who may not', async () => {
      for (const hours of [-1, 169])
        await expectProblem(approveCart({ expiresAt: inHours(hours) }), 400, 'invalid_expiry');
      const as = async (caller, fields) =>
        codeOf(approve(hub.modules.rightsizing, caller, cluster.idOf('cart'), await request(fields)));
      expect(await as(operatorOf(['other']))).to.equal('scope_forbidden');
      expect(await as(operatorOf(), { overrideReadiness: true })).to.equal('admin_required');
      const unknown = { path: { id: cluster.idOf('unknown') }, body: await request() };
      await expectProblem(hub.api.approveRecommendation(unknown), 404, 'workload_not_found');

      await ok(cluster.report([statusOf('cart', { modes: { cpu: 'auto-patch', memory: 'audit' } })]));
      expect(await as(operatorOf())).to.equal('accepted');
      await ok(cluster.report([statusOf('cart', { modes: { cpu: 'auto-patch', memory: 'off' } })]));
      await expectProblem(approveCart(), 409, 'not_in_audit');
    });
  });
});
