// Where the routes of coordination Leases differ from the others, since Kubernetes clients call them.
import { once } from 'node:events';
import type { Request, RequestHandler, Response } from 'express';
import { decodeProtobuf } from '../../adapters/kubernetes/protobuf.ts';
import { parseWithoutNulls } from '../../../modules/coordination/domain/lease.ts';
import { badRequest } from '../../domain/kubernetes/status.ts';
import { Problem } from '../../domain/problem.ts';
import { readBytes } from './body.ts';
import { contentTypeOf } from './input.ts';
import { contextOf } from './request-context.ts';

export const KUBERNETES_PATH = /^\/(?:api|apis|openapi|version)(?:\/|$)/;

export async function readKubernetesBody(request: Request, limitKiB: number): Promise<object> {
  const type = contentTypeOf(request);
  if (type.startsWith('application/apply-patch')) {
    throw new Problem(415, 'unsupported_media_type', 'The hub has no server-side apply. Leave out --server-side.');
  }
  if (/yaml|cbor/.test(type)) throw new Problem(415, 'unsupported_media_type', 'Send the body as JSON or protobuf.');
  const bytes = await readBytes(request, limitKiB);
  if (!bytes) throw badRequest('The body cannot be read or inflated.');
  if (bytes.length === 0) return {};
  if (type === 'application/vnd.kubernetes.protobuf') {
    return decodeProtobuf(bytes, request.method === 'DELETE' ? 'DeleteOptions' : 'Lease');
  }
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    // In a patch, a null removes a field.
    const body: unknown = request.method === 'PATCH' ? JSON.parse(text) : parseWithoutNulls(text);
    if (typeof body === 'object' && body !== null) return body;
  } catch {
    // The parser's own message quotes the body.
  }
  throw badRequest('The body must be one JSON object, in UTF-8.');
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

/** Keeps any other part of the hub, such as the console, from answering a Kubernetes client. */
export const refuseOtherResources: RequestHandler = () => {
  throw new Problem(404, 'not_found', 'Of the Kubernetes API, the hub serves only coordination.k8s.io/v1 Leases.');
};
