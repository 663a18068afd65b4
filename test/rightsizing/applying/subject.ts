// One workload under test: what a person would do to it, and what they would see.
import { dirname } from 'node:path/posix';
import { isDeepStrictEqual } from 'node:util';
import { expect } from 'chai';
import { POLICIES, RECORDS } from '../../../modules/rightsizing/adapters/custom-resources.ts';
import { objectPath } from '../../../platform/adapters/kubernetes/paths.ts';
import {
  HORIZONTAL_AUTOSCALERS,
  PODS,
  resource,
  workloadResource,
} from '../../../platform/adapters/kubernetes/resources.ts';
import { containerIn, isLive, isReady } from '../../../platform/domain/kubernetes/pods.ts';
import { templateOf } from '../../../platform/domain/kubernetes/workloads.ts';
import { formatTime } from '../../../platform/domain/time.ts';
import { ok } from '../../support/api.ts';
import { allot } from '../../support/cli.ts';
import { eventually } from '../../support/programs.ts';
import { hpaOf, manifestOf } from './manifests.ts';

/** Two hours of metrics are enough for these, and with `limitEqualsRequest` also to lower a memory limit. */
const TRUSTING = { learningPeriod: '1h', minConfidence: '0.1' };

export function policyOf(namespace, { cpu, memory, guardrails, ...spec } = {}) {
  return {
    apiVersion: POLICIES.apiVersion,
    kind: POLICIES.kind,
    metadata: { name: namespace },
    spec: {
      selector: { namespaces: [namespace] },
      cpu: { mode: 'auto-patch', ...cpu },
      memory: { mode: 'auto-patch', limitEqualsRequest: true, ...memory },
      guardrails: { ...TRUSTING, ...guardrails },
      ...spec,
    },
  };
}

export function subjectOf(lab, namespace, workload) {
  const { client, node } = lab.cluster;
  const { kind, name } = workload;
  const describeState = async () =>
    JSON.stringify([(await subject.record())?.status, await subject.podSizes()], null, 1);

  const subject = {
    lab,
    node,
    namespace,
    id: `${lab.name}/${namespace}/${kind}/${name}`,

    /** As a GitOps tool does it: a workload and its HPA client-side, unless `serverSide` lists their kind. */
    async apply(object) {
      const kinds = resource(object.apiVersion, object.kind, `${object.kind.toLowerCase().replace(/y$/, 'ie')}s`);
      const body = { ...object, metadata: { ...(kinds.kind !== POLICIES.kind && { namespace }), ...object.metadata } };
      const path = objectPath(kinds, body.metadata);
      const send = (method, to, contentType) => client.request(method, to, { body, contentType });
      if (
        ![kind, HORIZONTAL_AUTOSCALERS.kind].includes(object.kind) ||
        [workload.serverSide].flat().includes(object.kind)
      ) {
        return send('PATCH', `${path}?fieldManager=gitops&force=true`, 'application/apply-patch+yaml');
      }
      return (await client.get(kinds, body.metadata))
        ? send('PATCH', `${path}?fieldManager=gitops`, 'application/merge-patch+json')
        : send('POST', `${dirname(path)}?fieldManager=gitops`);
    },
    sync: (changes) => subject.apply(manifestOf(namespace, { ...workload, ...changes })),
    policy: (spec) => subject.apply(policyOf(namespace, spec)),

    async deploy() {
      await subject.sync();
      if (workload.hpa) await subject.apply(hpaOf(namespace, workload));
      const expected = { CronJob: 0, DaemonSet: 1 }[kind] ?? workload.replicas;
      await subject.until(async () => (await subject.pods()).filter(isReady).length >= expected);
    },

    /** Deploys it under this policy and waits for the phase, and the reason if one is given. */
    async reach(spec, phase, reason) {
      await subject.deploy();
      await subject.policy(spec);
      await subject.until(async () => (await subject.record())?.status?.effective.policy === namespace);
      return subject.inPhase(phase, reason);
    },

    object: () => client.get(workloadResource(kind), { namespace, name }),
    pods: async () => (await client.list(PODS, { namespace, labelSelector: `app=${name}` })).filter(isLive),
    record: async () =>
      (await client.list(RECORDS, { namespace })).find(
        ({ spec: { targetRef } }) => targetRef.name === name && targetRef.kind === kind,
      ),
    templateSize: async (container = 'app') =>
      containerIn(templateOf(await subject.object()).spec, container)?.resources,
    podSizes: async (container = 'app') =>
      (await subject.pods()).map(({ spec }) => containerIn(spec, container)?.resources),
    hpaTarget: async () =>
      (await client.get(HORIZONTAL_AUTOSCALERS, { namespace, name: `${name}-hpa` })).spec.metrics[0].resource.target
        .averageUtilization,

    async until(probe) {
      try {
        return await eventually(probe);
      } catch (error) {
        const complaints = lab.agents
          .flatMap((agent) => agent.stderr.split('\n'))
          .filter((line) => line.includes(`${namespace}/`));
        throw new Error(`${error.message}\n${await describeState()}\n${complaints.slice(-10).join('\n')}`, {
          cause: error,
        });
      }
    },
    inPhase: (phase, reason) =>
      subject.until(async () => {
        const status = (await subject.record())?.status;
        return status?.phase === phase && status.reason === (reason ?? status.reason) && status;
      }),
    podsHave: (resources, container) =>
      subject.until(async () => {
        const sizes = await subject.podSizes(container);
        return (
          sizes.length >= (kind === 'DaemonSet' ? 1 : workload.replicas) &&
          sizes.every((size) => isDeepStrictEqual(size, resources))
        );
      }),

    /** Rewrites a time in the record's status, so that a test need not wait for minutes to pass. */
    async backdate(path, seconds) {
      const body = [{ op: 'replace', path: `/status/${path}`, value: formatTime(Date.now() / 1000 - seconds) }];
      await client.patch(RECORDS, (await subject.record()).metadata, { type: 'json', subresource: 'status', body });
    },

    /** What the hub's audit log holds, once the agent has nothing left to send. */
    async events(type) {
      await subject.until(async () => !(await subject.record())?.status?.outbox);
      const { items } = await ok(lab.hub.api.queryAudit({ query: { namespace, workload: name, type } }));
      return items;
    },
    async event(type, reason) {
      const matches = await subject.until(async () => {
        const found = (await subject.events(type)).filter((event) => event.reason === reason);
        return found.length > 0 && found;
      });
      expect(matches, `events ${type}/${reason}`).to.have.length(1);
      return matches[0];
    },

    /** Neither the template nor a pod has been written to. */
    async expectUntouched() {
      const objects = [await subject.object(), ...(await subject.pods())];
      expect(objects.map(({ metadata }) => metadata.generation)).to.deep.equal(objects.map(() => 1));
    },
    undo: (...args) => allot(['undo', '--kubeconfig', lab.cluster.kubeconfig, '--namespace', namespace, ...args]),
  };
  return subject;
}
