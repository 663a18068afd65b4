// Reads a request's body. Express's parsers would hold a refusal back until the whole upload has arrived.
import { parse as parseForm } from 'node:querystring';
import { PassThrough, type Transform } from 'node:stream';
import { createBrotliDecompress, createGunzip, createInflate } from 'node:zlib';
import type { Request } from 'express';
import { Problem } from '../../domain/problem.ts';
import { refuseCostlyJson } from './input.ts';

const DECODERS = new Map<string, () => Transform>([
  ['identity', () => new PassThrough()],
  ['gzip', createGunzip],
  ['deflate', createInflate],
  ['br', createBrotliDecompress],
]);

/**
 * JSON is read whatever the Content-Type says, so that a plain `curl -d` works. No body reads as an empty object, so
 * that the refusal names the fields that are missing.
 */
export async function readBody(request: Request, limitKiB: number, { isForm }: { isForm: boolean }): Promise<object> {
  const charset = /;\s*charset="?([^\s";]+)/i.exec(request.get('Content-Type') ?? '')?.[1];
  if (!isForm && charset && charset.toLowerCase() !== 'utf-8') throw unsupportedEncoding();
  const bytes = await readBytes(request, limitKiB);
  if (isForm) {
    if (bytes) return parseForm(bytes.toString());
    throw new Problem(400, 'invalid_request', 'The body must be a URL-encoded form.');
  }
  const body = bytes && parseJson(bytes);
  if (typeof body === 'object' && body !== null && !Array.isArray(body)) return body;
  throw new Problem(400, 'invalid_json', 'The body must be one JSON object.');
}

function parseJson(bytes: Buffer): unknown {
  refuseCostlyJson(bytes);
  try {
    return bytes.length === 0 ? {} : JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    // The parser's own message quotes the body, which may hold a secret.
    return undefined;
  }
}

/** The limit holds both for what is sent and for what it inflates to. Undefined if it breaks off or does not inflate. */
export async function readBytes(request: Request, limitKiB: number): Promise<Buffer | undefined> {
  const limit = limitKiB * 1024;
  if (Number(request.get('Content-Length')) > limit) throw tooLarge(limitKiB);
  const decoder = DECODERS.get(request.get('Content-Encoding')?.toLowerCase() ?? 'identity')?.();
  if (!decoder) throw unsupportedEncoding();
  if (request.destroyed) return undefined;

  const chunks: Buffer[] = [];
  let [sent, inflated] = [0, 0];
  request.pipe(decoder);
  request.on('data', ({ length }: Buffer) => {
    if ((sent += length) > limit) decoder.destroy();
  });
  request.once('error', () => decoder.destroy());
  try {
    for await (const chunk of decoder as AsyncIterable<Buffer>) {
      if ((inflated += chunk.length) > limit) throw tooLarge(limitKiB);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch {
    if (Math.max(sent, inflated) > limit) throw tooLarge(limitKiB);
    return undefined;
  } finally {
    // The rest is thrown away. Closing the connection could keep the refusal from a caller that is still sending.
    request.unpipe(decoder).resume();
  }
}

function tooLarge(limitKiB: number): Problem {
  const limit = limitKiB % 1024 === 0 ? `${limitKiB / 1024} MiB` : `${limitKiB} KiB`;
  return new Problem(413, 'body_too_large', `The body of this operation may hold at most ${limit}.`);
}

function unsupportedEncoding(): Problem {
  return new Problem(415, 'unsupported_encoding', 'Send the body as UTF-8, plain or gzipped.');
}
