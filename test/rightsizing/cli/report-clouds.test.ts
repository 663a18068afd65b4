// No cloud is reached. Each library signs in at a stand-in, and is told to look for no metadata server.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect } from 'chai';
import { makeCertificate } from '../../support/certificates.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { allot } from '../../support/cli.ts';
import { HOUR, Mi, pod, recentStep } from '../../support/exporters.ts';
import { needs } from '../../support/programs.ts';
import { startProxy } from '../../support/proxy.ts';
import { startStore } from '../../support/stores.ts';

const TOKEN = 'the-access-token';
const GRANTED = { access_token: TOKEN, token_type: 'Bearer', expires_in: 3600 };
const JSON_TYPE = { 'content-type': 'application/json' };

describe("allot report on a cloud's managed Prometheus", () => {
  needs('prometheus', 'openssl');
  let store;
  before(async () => {
    const life = { from: recentStep() - HOUR, to: recentStep() };
    const containers = [{ cpu: 0.2, memory: 200 * Mi, requests: { cpu: 1 } }];
    store = await startStore(
      'prometheus',
      pod({ namespace: 'a', name: 'b', owner: 'Deployment/b', containers, ...life }),
    );
  });
  after(() => store?.stop());

  async function report(flags, env, intercept) {
    const proxy = await startProxy(store.url, { intercept });
    const result = await allot(['report', '--prometheus-url', proxy.url, '--prometheus-auth', ...flags], { env });
    return { ...result, sent: [...new Set(proxy.requests.map(({ headers }) => headers.authorization))] };
  }

  /** Grants every request for a token, and keeps their forms. */
  async function startIssuer(tls) {
    const forms = [];
    const intercept = async ({ request, url, answer }) => {
      if (request.method === 'POST') {
        forms.push(Object.fromEntries(new URLSearchParams(await text(request))));
        return answer(200, GRANTED, JSON_TYPE);
      }
      const at = (path) => `${server.url}/${url.pathname.split('/')[1]}/${path}`;
      const endpoints = { token_endpoint: at('token'), authorization_endpoint: at('authorize'), jwks_uri: at('keys') };
      return answer(200, { issuer: at('v2.0'), ...endpoints }, JSON_TYPE);
    };
    const server = await startProxy('', { tls, intercept });
    return { url: server.url, forms };
  }

  it("signs for Amazon's", async () => {
    const env = { AWS_ACCESS_KEY_ID: 'AKID', AWS_SECRET_ACCESS_KEY: 'secret', AWS_EC2_METADATA_DISABLED: 'true' };
    const { code, stderr, sent } = await report(['sigv4', '--prometheus-sigv4-region', 'eu-west-1'], env);
    expect(code, stderr).to.equal(0);
    for (const header of sent) expect(header).to.match(/^AWS4-HMAC-SHA256 Credential=AKID\/\d+\/eu-west-1\/aps\//);
  });

  it("gets one token for Google's, and keeps it out of messages", async () => {
    const [issuer, folder] = [await startIssuer(), scratchFolder()];
    const account = {
      type: 'external_account',
      audience: '//iam.googleapis.com/projects/1/locations/global/workloadIdentityPools/pool/providers/cluster',
      subject_token_type: 'urn:ietf:params:oauth:token-type:jwt',
      token_url: `${issuer.url}/token`,
      credential_source: { file: join(folder, 'subject') },
    };
    writeFileSync(join(folder, 'subject'), 'who-we-are');
    writeFileSync(join(folder, 'account.json'), JSON.stringify(account));
    const env = { GOOGLE_APPLICATION_CREDENTIALS: join(folder, 'account.json'), METADATA_SERVER_DETECTION: 'none' };

    const { code, stderr, sent } = await report(['google'], env);
    expect([code, sent], stderr).to.deep.equal([0, [`Bearer ${TOKEN}`]]);
    expect(issuer.forms.map(({ scope }) => scope)).to.deep.equal(['https://www.googleapis.com/auth/monitoring.read']);

    const refused = await report(['google'], env, ({ answer }) => answer(401, `${TOKEN} has expired`));
    expect(refused.stderr).to.include('*** has expired');
  });

  it("gets one token for Azure's", async () => {
    const { cert, key, certFile } = await makeCertificate('entra');
    const issuer = await startIssuer({ cert, key });
    const { code, stderr, sent } = await report(['azure'], {
      AZURE_TOKEN_CREDENTIALS: 'EnvironmentCredential',
      AZURE_AUTHORITY_HOST: issuer.url,
      AZURE_TENANT_ID: 'tenant',
      AZURE_CLIENT_ID: 'client',
      AZURE_CLIENT_SECRET: 'secret',
      NODE_EXTRA_CA_CERTS: certFile,
    });
    expect([code, sent], stderr).to.deep.equal([0, [`Bearer ${TOKEN}`]]);
    expect(issuer.forms.map(({ scope }) => scope)).to.deep.equal(['https://prometheus.monitor.azure.com/.default']);
  });
});
