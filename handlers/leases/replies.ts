import type { LeaseMetadata } from '../../generated/models.ts';

/** An object's generation is its ETag. */
export function objectReply<Status extends 200 | 201, Body extends { metadata: LeaseMetadata }>(
  status: Status,
  body: Body,
): { status: Status; body: Body; version: number } {
  return { status, body, version: body.metadata.generation };
}
