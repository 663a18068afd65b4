import { toLease } from '../../modules/coordination/domain/lease.ts';
import { deletionOf } from '../../modules/coordination/domain/status.ts';
import type { CoordinationHub } from '../../modules/coordination/hub/context.ts';
import { createLease, deleteLease, patchLease, replaceLease } from '../../modules/coordination/hub/leases.ts';
import type { Reply, Request } from '../../platform/hub/handler.ts';

export async function createCoordinationLease(
  { path, query, body }: Request<'createCoordinationLease'>,
  hub: CoordinationHub,
): Promise<Reply<'createCoordinationLease'>> {
  return { status: 201, body: toLease(await createLease(hub, { ...path, isDryRun: query.dryRun === 'All' }, body)) };
}

export async function replaceCoordinationLease(
  { path, query, body }: Request<'replaceCoordinationLease'>,
  hub: CoordinationHub,
): Promise<Reply<'replaceCoordinationLease'>> {
  const { lease, isNew } = await replaceLease(hub, { ...path, isDryRun: query.dryRun === 'All' }, body);
  return { status: isNew ? 201 : 200, body: toLease(lease) };
}

export async function patchCoordinationLease(
  { path, query, body, contentType }: Request<'patchCoordinationLease'>,
  hub: CoordinationHub,
): Promise<Reply<'patchCoordinationLease'>> {
  const patch = { contentType, body, isStrict: query.fieldValidation === 'Strict' };
  return { status: 200, body: toLease(await patchLease(hub, { ...path, isDryRun: query.dryRun === 'All' }, patch)) };
}

export async function deleteCoordinationLease(
  { path, query, body }: Request<'deleteCoordinationLease'>,
  hub: CoordinationHub,
): Promise<Reply<'deleteCoordinationLease'>> {
  const isDryRun = [query.dryRun, ...(body.dryRun ?? [])].includes('All');
  return { status: 200, body: deletionOf(await deleteLease(hub, { ...path, isDryRun }, body)) };
}
