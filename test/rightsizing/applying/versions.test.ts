// A proxy gives the answers in which other versions of Kubernetes differ from the real one.
import { expect } from 'chai';
import { startClusterProxy } from '../../support/cluster-proxy.ts';
import { ADVISED, DECLARED } from './manifests.ts';
import { scenarios } from './scenario.ts';

const refusals = new Map();

const posingAs = (gitVersion) => async (lab) => {
  const proxy = await startClusterProxy(lab.cluster);
  proxy.fault = ({ url: { pathname }, answer }) => {
    if (pathname === '/version') return answer(200, { gitVersion });
    const reason = refusals.get(/\/namespaces\/([^/]+)\/pods\/[^/]+\/resize$/.exec(pathname)?.[1]);
    const status = { kind: 'Status', code: 403, reason: 'Forbidden', message: 'no', details: { causes: [{ reason }] } };
    return reason && answer(403, status);
  };
  return { kubeconfig: proxy.kubeconfig, namespace: 'allot' };
};

scenarios('Applying: Kubernetes 1.33', { flags: posingAs('v1.33.5-gke.100') }, (scenario) => {
  scenario('moves the request alone, since a memory limit cannot be lowered in place', {}, async (app) => {
    expect((await app.reach({}, 'Applied', 'RolloutRequired')).message).to.include('Kubernetes 1.33');
    await app.podsHave({ requests: ADVISED.requests, limits: DECLARED.limits });
    expect(await app.events(['fallback', 'failed'])).to.deep.equal([]);
    expect(await app.templateSize()).to.deep.equal(DECLARED);
  });

  const guaranteed = (requests) => ({ requests, limits: requests });
  scenario(
    'leaves the memory of a Guaranteed pod',
    { containers: [{ resources: guaranteed(DECLARED.requests) }] },
    async (app) => {
      await app.reach({}, 'Applied', 'RolloutRequired');
      await app.podsHave(guaranteed({ cpu: '115m', memory: '200Mi' }));
    },
  );

  const resizePolicy = [{ resourceName: 'memory', restartPolicy: 'RestartContainer' }];
  scenario('lowers the limit of a container that restarts for it', { containers: [{ resizePolicy }] }, async (app) => {
    await app.reach({}, 'Applied');
    await app.podsHave(ADVISED);
  });
});

scenarios('Applying: Kubernetes 1.36', { flags: posingAs('v1.36.0') }, (scenario) => {
  for (const cause of ['NodeCapacity', 'UnsupportedPlatform']) {
    scenario(`takes a 403 with the cause ${cause} for an infeasible resize`, {}, async (app) => {
      refusals.set(app.namespace, cause);
      await app.reach({}, 'Applied');
      expect((await app.event('fallback', 'ResizeInfeasible')).details).to.deep.equal({ resizeStatus: 'Infeasible' });
      expect(await app.podSizes()).to.deep.equal([ADVISED, ADVISED]);
      expect(await app.events(['failed', 'rolled_back'])).to.deep.equal([]);
    });
  }
});
