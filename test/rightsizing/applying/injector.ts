import { once } from 'node:events';
import { createServer } from 'node:https';
import { json } from 'node:stream/consumers';
import { PODS } from '../../../platform/adapters/kubernetes/resources.ts';
import { makeCertificate } from '../../support/certificates.ts';
import { atTheEnd } from '../../support/cleanup.ts';

/** Plays a service mesh: a webhook that adds this container to each new pod of the namespace. */
export async function startInjector(app, container) {
  const { cert, key } = await makeCertificate('injector');
  const patch = Buffer.from(JSON.stringify([{ op: 'add', path: '/spec/containers/-', value: container }])).toString(
    'base64',
  );
  const server = createServer({ cert, key, keepAliveTimeout: 0 }, async (incoming, reply) => {
    const { request, ...review } = await json(incoming);
    reply.setHeader('content-type', 'application/json');
    reply.end(
      JSON.stringify({ ...review, response: { uid: request.uid, allowed: true, patchType: 'JSONPatch', patch } }),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atTheEnd(() => server.close().closeAllConnections());

  const { namespace, lab } = app;
  await lab.cluster.apply({
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'MutatingWebhookConfiguration',
    metadata: { name: `${namespace}-mesh` },
    webhooks: [
      {
        name: 'mesh.example.test',
        admissionReviewVersions: ['v1'],
        sideEffects: 'None',
        timeoutSeconds: 30,
        clientConfig: {
          url: `https://127.0.0.1:${server.address().port}/`,
          caBundle: Buffer.from(cert).toString('base64'),
        },
        rules: [{ apiGroups: [''], apiVersions: ['v1'], resources: ['pods'], operations: ['CREATE'] }],
        namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': namespace } },
      },
    ],
  });
  const probe = { metadata: { namespace, name: 'probe' }, spec: { containers: [{ name: 'probe', image: 'none' }] } };
  await app.until(
    async () => (await lab.cluster.client.create(PODS, probe, { dryRun: true })).spec.containers.length === 2,
  );
}
