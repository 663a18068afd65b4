// AWS is not reached. A stand-in checks each signature by the published algorithm, without the SDK.
import { createHash, createHmac } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { expect } from 'chai';
import { ok } from '../support/api.ts';
import { ENGINES, useHub } from '../support/hub.ts';
import { needs } from '../support/programs.ts';
import { startProxy } from '../support/proxy.ts';
import { addDatasource, bindingTo, sharedStore } from './fixtures.ts';

const OWN = { id: 'AKIDOWN', secret: 'the-secret-of-the-hub' };
const ROLE = { id: 'ASIAROLE', secret: 'the-secret-of-the-role', token: 'the-session-token' };
const ROLE_ARN = 'arn:aws:iam::123456789012:role/reader';
const PREFIX = '/workspaces/ws-1';

const sha256 = (data) => createHash('sha256').update(data).digest('hex');
const hmac = (key, data) => createHmac('sha256', key).update(data).digest();
const escape = (part) =>
  encodeURIComponent(part).replace(/[!'()*]/g, (c) => `%${c.charCodeAt(0).toString(16).toUpperCase()}`);

function isSignedBy({ id, secret, token }, service, { method, url, headers }, body) {
  const [, names, signature] = /SignedHeaders=(.*), Signature=(.*)$/.exec(headers.authorization ?? '') ?? [];
  if (!names?.split(';').includes('host') || headers['x-amz-security-token'] !== token) return false;
  const [path, search = ''] = url.split('?');
  const pairs = search
    .split('&')
    .filter(Boolean)
    .map((pair) => pair.split('=').map(decodeURIComponent).map(escape));
  const canonical = [
    method,
    path,
    pairs
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map((pair) => pair.join('='))
      .join('&'),
    names
      .split(';')
      .map((name) => `${name}:${headers[name].replace(/ +/g, ' ')}\n`)
      .join(''),
    names,
    sha256(body),
  ].join('\n');
  const scope = [headers['x-amz-date'].slice(0, 8), 'eu-west-1', service, 'aws4_request'];
  const toSign = ['AWS4-HMAC-SHA256', headers['x-amz-date'], scope.join('/'), sha256(canonical)].join('\n');
  return (
    headers.authorization.startsWith(`AWS4-HMAC-SHA256 Credential=${id}/${scope.join('/')},`) &&
    hmac(scope.reduce(hmac, `AWS4${secret}`), toSign).toString('hex') === signature
  );
}

async function startWorkspace(identity) {
  const store = await sharedStore();
  return startProxy(store.url, {
    prefix: PREFIX,
    intercept: async ({ request, answer }) => {
      const body = await text(request);
      if (!isSignedBy(identity, 'aps', request, body)) {
        return answer(403, {
          message: `Bad signature. x-amz-security-token:${request.headers['x-amz-security-token']}`,
        });
      }
      if (request.method === 'GET') return false;
      const reply = await fetch(store.url + request.url.slice(PREFIX.length), {
        method: 'POST',
        body: new URLSearchParams(body),
      });
      return answer(reply.status, await reply.text());
    },
  });
}

async function playSts({ request, answer }) {
  const body = await text(request);
  if (!isSignedBy(OWN, 'sts', request, body) || new URLSearchParams(body).get('RoleArn') !== ROLE_ARN) {
    return answer(
      403,
      '<ErrorResponse><Error><Code>AccessDenied</Code><Message>not allowed</Message></Error></ErrorResponse>',
    );
  }
  return answer(
    200,
    `<AssumeRoleResponse><AssumeRoleResult><Credentials><AccessKeyId>${ROLE.id}</AccessKeyId>
    <SecretAccessKey>${ROLE.secret}</SecretAccessKey><SessionToken>${ROLE.token}</SessionToken>
    <Expiration>${new Date(Date.now() + 3600_000).toISOString()}</Expiration></Credentials></AssumeRoleResult></AssumeRoleResponse>`,
  );
}

describe('A datasource with SigV4', () => {
  needs('prometheus');
  const hub = useHub(ENGINES.embedded);
  const isOfAws = (name) => name.startsWith('AWS_');
  const original = Object.fromEntries(Object.entries(process.env).filter(([name]) => isOfAws(name)));
  const setEnvironment = (variables) => {
    for (const name of Object.keys(process.env).filter(isOfAws)) delete process.env[name];
    Object.assign(process.env, variables);
  };
  let sts;
  beforeEach(async () => {
    sts = await startProxy('', { intercept: playSts });
    setEnvironment({
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_CONFIG_FILE: '/dev/null',
      AWS_SHARED_CREDENTIALS_FILE: '/dev/null',
      AWS_ENDPOINT_URL: sts.url,
      AWS_ACCESS_KEY_ID: OWN.id,
      AWS_SECRET_ACCESS_KEY: OWN.secret,
    });
  });
  after(() => setEnvironment(original));

  const add = async (identity, roleARN) => {
    const auth = { type: 'sigv4', sigv4: { region: 'eu-west-1', roleARN } };
    const fields = { type: 'amp', auth, headers: { 'X-Extra': 'signed  too' } };
    return { datasourceId: (await addDatasource(hub, (await startWorkspace(identity)).url, fields)).id };
  };
  const test = (path, body) => ok(hub.api.testDatasource({ path, body }));

  it("signs queries and forms with the hub's own identity", async () => {
    const path = await add(OWN);
    expect((await test(path, { binding: bindingTo('good') })).ok).to.equal(true);
    const query = '2 * 3 + 1';
    for (const call of [
      hub.api.proxyInstantQuery({ path, query: { query } }),
      hub.api.proxyInstantQueryPost({ path, body: { query } }),
    ]) {
      expect((await ok(call)).data.result[1]).to.equal('7');
    }
    expect(sts.requests).to.have.length(0);
  });

  it('assumes a role once for many queries', async () => {
    expect((await test(await add(ROLE, ROLE_ARN), { binding: bindingTo('good') })).ok).to.equal(true);
    expect(sts.requests).to.have.length(1);
  });

  it('explains a refusal, without the session token', async () => {
    const messageOf = async (path) => (await test(path)).checks[0].message;
    expect(await messageOf(await add(OWN, ROLE_ARN))).to.include('x-amz-security-token:***');
    expect(await messageOf(await add(ROLE, `${ROLE_ARN}-other`))).to.include('no AWS credentials (not allowed)');
    delete process.env.AWS_ACCESS_KEY_ID;
    expect(await messageOf(await add(OWN))).to.include('Use Pod Identity, IRSA');
  });
});
