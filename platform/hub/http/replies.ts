import { once } from 'node:events';
import { serialize } from 'cookie';
import type { Response } from 'express';
import { isLoopback } from '../../adapters/outbound/hosts.ts';
import type { Cookie } from '../../domain/caller.ts';
import { etagOf } from '../../domain/versions.ts';
import { publicPath } from '../platform.ts';
import { contextOf } from './request-context.ts';
import type { Surface } from './surface.ts';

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

export function sendReply(surface: Surface, response: Response, reply: AnyReply): void {
  response.status(reply.status);
  if (reply.version !== undefined) response.set('ETag', etagOf(reply.version));
  if (reply.location !== undefined) response.location(reply.location);
  for (const { name, value, path, sameSite, maxAge } of reply.cookies ?? []) {
    const attributes = {
      path: publicPath(surface.platform.site, path),
      sameSite,
      maxAge,
      httpOnly: true,
      secure: isSecure(surface),
    };
    response.append('Set-Cookie', serialize(name, value, attributes));
  }
  if (reply.filename !== undefined) response.attachment(reply.filename);
  const text = reply.body === undefined ? (reply.text ?? reply.raw) : JSON.stringify(reply.body);
  // Not response.json(): express would answer 304 by itself wherever there is an ETag.
  if (text === undefined) response.end();
  else response.type(reply.contentType ?? 'json').end(text);
}

function isSecure({ platform, options }: Surface): boolean {
  const { protocol, hostname } = new URL(platform.site.url);
  return !options.insecureCookies && !(protocol === 'http:' && isLoopback(hostname));
}

/** Sends a watch. A watch can outlast a credential, so `readmit` runs before each batch. */
export async function sendEvents(
  response: Response,
  batches: AsyncIterable<unknown[]>,
  readmit: () => Promise<unknown>,
): Promise<void> {
  const { signal } = contextOf(response);
  // Else the connection would outlive a watch that a shutdown ends, and hold that up.
  response.shouldKeepAlive = false;
  // nginx would otherwise hold events back until its buffer is full.
  response.set('X-Accel-Buffering', 'no').flushHeaders();
  for await (const events of batches) {
    await readmit();
    const lines = events.map((event) => `${JSON.stringify(event)}\n`);
    if (!response.write(lines.join(''))) await once(response, 'drain', { signal });
  }
  response.end();
}
