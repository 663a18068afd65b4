// Stands in for Jumpstarter's controller, which does not run here: objects, Secrets and tokens in its formats.
import { generateKeyPairSync, sign } from 'node:crypto';

const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });

/** Returns the token. */
export async function addAsOldController(lab, kind, name, { labels, life = 365 * 86_400 } = {}) {
  const { apiVersion, kind: Kind, metadata } = await lab.create(kind, name, {}, { labels });
  const noun = Kind.toLowerCase();
  const now = Math.floor(Date.now() / 1000);
  const sub = `${noun}:${lab.namespace}:${name}:${metadata.uid}`;
  const claims = { iss: 'https://localhost:8085', aud: 'jumpstarter', sub, iat: now, exp: now + life };
  const signed = [{ alg: 'ES256', typ: 'JWT' }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  const signature = sign('sha256', Buffer.from(signed), { key: privateKey, dsaEncoding: 'ieee-p1363' });
  const token = `${signed}.${signature.toString('base64url')}`;

  const ownerReferences = [{ apiVersion, kind: Kind, name, uid: metadata.uid, controller: true }];
  await lab.createSecret(`${name}-${noun}`, token, { ownerReferences });
  const status = { credential: { name: `${name}-${noun}` }, endpoint: 'grpc.lab.example:443' };
  await lab.patch(kind, name, { status }, 'status');
  return token;
}
