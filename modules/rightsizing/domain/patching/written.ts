// What a manifest says of a size, and what Kubernetes makes of it: a missing request is taken from the limit, and
// whatever is still missing from the namespace's LimitRange.
import type { ResourceName } from '../../../../generated/models.ts';
import { type Size } from '../../../../platform/domain/kubernetes/sizes.ts';
import { parseQuantity } from '../../../../platform/domain/quantity.ts';
import { quantityOf, SECTIONS, type Container } from './containers.ts';

/** Undefined when a variable or anything else stands in place of a quantity. A zero is kept: it prevents a default. */
export function writtenSize(container: Container, resource: ResourceName): Size | undefined {
  const texts = SECTIONS.map((section) => quantityOf(container, { section, resource }));
  const amounts = texts.map((text) => parseQuantity(text ?? '', resource));
  const isReadable = texts.every((text, index) => text === undefined || amounts[index] !== undefined);
  return isReadable ? { request: amounts[0], limit: amounts[1] } : undefined;
}

export function admitted({ request, limit }: Size, defaults: Size = {}): Size {
  return {
    request: (request ?? limit ?? defaults.request) || undefined,
    limit: (limit ?? defaults.limit) || undefined,
  };
}

/** A limit that is to go counts as gone once the manifest has none. */
export function gives(written: Size, wanted: Size, defaults: Size): boolean {
  const { request, limit } = admitted(written, defaults);
  return request === wanted.request && (limit === wanted.limit || (written.limit ?? wanted.limit) === undefined);
}

/** A default limit that stays is not copied. The request is always spelled out, or it would follow the limit. */
export function rewritten(written: Size, wanted: Size, defaults: Size): Size {
  if (gives(written, wanted, defaults)) return written;
  const keepsLimit = admitted(written, defaults).limit === wanted.limit;
  return { request: wanted.request ?? written.request, limit: keepsLimit ? written.limit : wanted.limit };
}
