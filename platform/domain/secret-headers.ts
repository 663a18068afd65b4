// A gateway in front of a store may want a key in a header. Its value is sent to the store, and shown to nobody.
import { Problem } from './problem.ts';

type Headers = Record<string, string>;

const SECRET_NAME = /key|token|secret|passw|auth|credential|signature|jwt/i;
const MASK = '(hidden)';

export function secretHeadersIn(headers: Headers): [name: string, value: string][] {
  return Object.entries(headers).filter(([name]) => SECRET_NAME.test(name));
}

export function maskHeaders(headers: Headers): Headers {
  return { ...headers, ...Object.fromEntries(secretHeadersIn(headers).map(([name]) => [name, MASK])) };
}

/** A client that sends back what it has read sends the mask. `kept` are the stored headers that may stand in for it. */
export function unmaskHeaders(headers: Headers, kept: Headers = {}): Headers {
  const restored = secretHeadersIn(headers).flatMap(([name, value]): [string, string][] => {
    if (value !== MASK) return [];
    const stored = kept[name];
    if (stored !== undefined) return [[name, stored]];
    throw new Problem(400, 'secret_required', `No ${name} is stored for this URL. Send the header's value again.`);
  });
  return { ...headers, ...Object.fromEntries(restored) };
}
