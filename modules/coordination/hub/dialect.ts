// Where the routes of coordination Leases differ from the others, since Kubernetes clients call them.
import type { Request } from 'express';
import { Problem } from '../../../platform/domain/problem.ts';
import { readBytes } from '../../../platform/hub/http/body.ts';
import { contentTypeOf } from '../../../platform/hub/http/input.ts';
import type { Dialect } from '../../../platform/hub/http/request-context.ts';
import { decodeProtobuf } from '../adapters/protobuf.ts';
import { parseWithoutNulls } from '../domain/lease.ts';
import { badRequest, failureOf } from '../domain/status.ts';

export const kubernetesDialect: Dialect = {
  paths: /^\/(?:api|apis|openapi|version)(?:\/|$)/,
  readBody: readKubernetesBody,
  errorBodyOf: failureOf,
  errorEventOf: (problem) => ({ type: 'ERROR', object: failureOf(problem) }),
  notFound: 'Of the Kubernetes API, the hub serves only coordination.k8s.io/v1 Leases.',
  // Every candidate in an election reads or renews its Lease every few seconds.
  routine: ['getCoordinationLease', 'replaceCoordinationLease'],
};

async function readKubernetesBody(request: Request, limitKiB: number): Promise<object> {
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
