import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import { expect } from 'chai';
import { createToken } from '../../modules/identity/hub/tokens.ts';
import { SYSTEM } from '../../platform/domain/caller.ts';

export const PROTOBUF = { 'content-type': 'application/vnd.kubernetes.protobuf' };
export const TABLE = { accept: 'application/json;as=Table;v=v1;g=meta.k8s.io,application/json' };

export function leaseOf(name, spec = {}, metadata = {}) {
  return { apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', metadata: { name, ...metadata }, spec };
}

export const heldBy = (lease, holderIdentity) => ({ ...lease, spec: { ...lease.spec, holderIdentity } });

export function tokenFor(hub, namespace) {
  return createToken(hub.modules.identity, SYSTEM, {
    role: 'coordination',
    namespace,
    description: 'locks',
    reason: 'test',
  });
}

/** The operations on one namespace. Each takes the query and the headers as `more`. */
export function leasesIn(api, namespace) {
  const at = (name) => ({ namespace, name });
  return {
    get: (name, more) => api.getCoordinationLease({ path: at(name), ...more }),
    list: (query, more) => api.listCoordinationLeases({ path: at(), query, ...more }),
    create: (body, more) => api.createCoordinationLease({ path: at(), body, ...more }),
    replace: (body, more) => api.replaceCoordinationLease({ path: at(body.metadata?.name), body, ...more }),
    patch: (name, type, body, more) =>
      api.patchCoordinationLease({
        path: at(name),
        body,
        headers: { 'content-type': `application/${type}-patch+json` },
        ...more,
      }),
    delete: (name, body, more) => api.deleteCoordinationLease({ path: at(name), body, ...more }),
  };
}

export async function expectStatus(call, code, reason) {
  const { status, body } = await call;
  expect([status, body.reason], body.message).to.deep.equal([code, reason]);
  return body;
}

export const namesIn = ({ items }) => items.map(({ metadata }) => metadata.name);
export const summaryOf = (events) =>
  events.map(({ type, object }) => `${type} ${object.metadata.name ?? object.code ?? ''}`.trim());

/** A protobuf message of `[number, value]` pairs. A list of pairs is a message, and an undefined value is left out. */
export function encode(fields) {
  const writer = new BinaryWriter();
  for (const [number, value] of fields.filter(([, value]) => value !== undefined)) {
    if (typeof value === 'number' || typeof value === 'boolean')
      writer.tag(number, WireType.Varint).int64(Number(value));
    else writer.tag(number, WireType.LengthDelimited).bytes(Array.isArray(value) ? encode(value) : Buffer.from(value));
  }
  return writer.finish();
}

export function enveloped(kind, fields) {
  const type = [
    [1, 'coordination.k8s.io/v1'],
    [2, kind],
  ];
  return Buffer.concat([
    Buffer.from('k8s\0'),
    encode([
      [1, type],
      [2, fields],
      [3, ''],
      [4, ''],
    ]),
  ]);
}
