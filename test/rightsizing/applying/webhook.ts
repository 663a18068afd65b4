import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { freePort, ROOT } from '../../support/programs.ts';

/** The manifest that ships, with a loopback address where it names its Service. Returns the agent's flags. */
export async function serveWebhook(cluster) {
  const [port, healthPort] = [await freePort(), await freePort()];
  const objects = parseAllDocuments(readFileSync(join(ROOT, 'deploy/agent/webhook.yaml'), 'utf8')).map((document) =>
    document.toJS(),
  );
  Object.assign(objects.find(({ webhooks }) => webhooks).webhooks[0], {
    clientConfig: { url: `https://127.0.0.1:${port}/mutate-v1-pod` },
    // After this a pod is admitted as it is, which a busy machine must not bring about.
    timeoutSeconds: 30,
  });
  await cluster.apply(...objects);
  return { 'webhook-listen': `127.0.0.1:${port}`, 'health-listen': `127.0.0.1:${healthPort}` };
}
