import { serialize } from 'cookie';
import type { Response } from 'express';
import { isLoopback } from '../../adapters/outbound/hosts.ts';
import type { Cookie } from '../../domain/cookies.ts';
import { etagOf } from '../../domain/versions.ts';
import { publicPath } from './public-path.ts';
import type { Hub } from '../hub.ts';

/** What every `Reply` has in common. */
export interface AnyReply {
  status: number;
  body?: unknown;
  raw?: string;
  text?: string;
  events?: AsyncIterable<unknown[]>;
  contentType?: string;
  filename?: string;
  version?: number | string;
  location?: string;
  cookies?: Cookie[];
}

export function sendReply(hub: Hub, response: Response, reply: AnyReply): void {
  response.status(reply.status);
  if (reply.version !== undefined) response.set('ETag', etagOf(reply.version));
  if (reply.location !== undefined) response.location(reply.location);
  for (const { name, value, path, sameSite, maxAge } of reply.cookies ?? []) {
    const attributes = { path: publicPath(hub, path), sameSite, maxAge, httpOnly: true, secure: isSecure(hub) };
    response.append('Set-Cookie', serialize(name, value, attributes));
  }
  if (reply.filename !== undefined) response.attachment(reply.filename);
  const text = reply.body === undefined ? (reply.text ?? reply.raw) : JSON.stringify(reply.body);
  // Not response.json(): express would answer 304 by itself wherever there is an ETag.
  if (text === undefined) response.end();
  else response.type(reply.contentType ?? 'json').end(text);
}

function isSecure({ url, options }: Hub): boolean {
  const { protocol, hostname } = new URL(url);
  return !options.access?.insecureCookies && !(protocol === 'http:' && isLoopback(hostname));
}
