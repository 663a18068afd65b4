import {
  certificateOf,
  certificatesIn,
  expiryOf,
  isValidFor,
  type KeyPair,
} from '../../../../platform/adapters/certificates/inspect.ts';
import { issueCertificate } from '../../../../platform/adapters/certificates/issue.ts';
import { DAY, HOUR } from '../../../../platform/domain/time.ts';

const LIFETIME = 365 * DAY;
const RENEW_BEFORE = 120 * DAY;
/** The API server's clock may be behind. */
const BACKDATE = HOUR;

/** What the replicas share. */
export interface Keyring {
  serving?: KeyPair;
  /** Replaces `serving` once the API server trusts it. */
  next?: KeyPair;
  /** PEM. An authority stays until it expires, since a replica may still serve what it signed. */
  authorities: string;
}

export interface KeyringInputs {
  hosts: string[];
  now: number;
  /** Whether every API server has had the time to learn the keyring's authorities. */
  isTrusted: boolean;
}

/** One step of a renewal: first a new authority is announced, and only later is its certificate served. */
export async function advanceKeyring(keyring: Keyring, { hosts, now, isTrusted }: KeyringInputs): Promise<Keyring> {
  const unexpired = certificatesIn(keyring.authorities).filter((authority) => expiryOf(authority) > now);
  const authorities = unexpired.map((authority) => authority.toString()).join('');
  const secondsLeft = (pair: KeyPair | undefined): number => {
    const certificate = pair && certificateOf(pair);
    if (!certificate || !hosts.every((host) => isValidFor(certificate, host))) return 0;
    return unexpired.some((authority) => certificate.verify(authority.publicKey)) ? expiryOf(certificate) - now : 0;
  };

  const { serving, next } = keyring;
  if (secondsLeft(serving) > RENEW_BEFORE) return { serving, authorities };
  // Without a certificate that works, waiting would protect nothing.
  const isWorking = secondsLeft(serving) > 0;
  if (secondsLeft(next) > 0)
    return isTrusted || !isWorking ? { serving: next, authorities } : { serving, next, authorities };

  const { authority, ...issued } = await issueCertificate(hosts, { from: now - BACKDATE, until: now + LIFETIME });
  return { ...(isWorking ? { serving, next: issued } : { serving: issued }), authorities: authorities + authority };
}

type SecretData = Partial<Record<string, string>>;

export function readKeyring(data: SecretData = {}): Keyring {
  const read = (name: string): string => Buffer.from(data[name] ?? '', 'base64').toString();
  const pair = (name: string): KeyPair | undefined => {
    const candidate = { cert: read(`${name}.crt`), key: read(`${name}.key`) };
    return certificateOf(candidate) && candidate;
  };
  return { serving: pair('tls'), next: pair('next'), authorities: read('ca.crt') };
}

export function toSecretData({ serving, next, authorities }: Keyring): SecretData {
  const encode = (pem: string | undefined): string | undefined => pem && Buffer.from(pem).toString('base64');
  return {
    'ca.crt': encode(authorities),
    'tls.crt': encode(serving?.cert),
    'tls.key': encode(serving?.key),
    'next.crt': encode(next?.cert),
    'next.key': encode(next?.key),
  };
}
