// Reads the protobuf bodies that client-go sends for Leases, into the objects that their JSON would give.
import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';
import { formatMicroTime } from '../domain/micro-time.ts';
import { badRequest } from '../domain/status.ts';

const MAGIC = Buffer.from('k8s\0');
const UTF8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

type Fields = Record<string, unknown>;

interface FieldType {
  wireType: WireType;
  /** `earlier` is what the field holds so far, since a list or a map arrives one entry at a time. */
  read: (reader: BinaryReader, earlier: unknown) => unknown;
}

/** By field number. Any other field is skipped. */
type Message = Partial<Record<number, [name: string, type: FieldType]>>;

const int32: FieldType = { wireType: WireType.Varint, read: (reader) => reader.int32() };
const int64: FieldType = { wireType: WireType.Varint, read: (reader) => Number(reader.int64()) };
const bool: FieldType = { wireType: WireType.Varint, read: (reader) => reader.bool() };
const bytes = delimited((content) => content);
const string = delimited((content) => UTF8.decode(content));

const microTime = delimited((content) => {
  // Go's zero time.
  if (content.length === 0) return undefined;
  const { seconds = 0, nanos = 0 } = decode(content, { 1: ['seconds', int64], 2: ['nanos', int32] });
  const time = formatMicroTime(Number(seconds), Math.floor(Number(nanos) / 1000));
  if (!time) throw new RangeError('The time is out of range.');
  return time;
});

const stringMap = delimited((content, earlier = {}) => {
  const { key = '', value = '' } = decode(content, { 1: ['key', string], 2: ['value', string] });
  // An assignment would lose the key __proto__.
  return Object.defineProperty(earlier, key as string, { value, enumerable: true, writable: true, configurable: true });
});

const OWNER_REFERENCE: Message = {
  1: ['kind', string],
  3: ['name', string],
  4: ['uid', string],
  5: ['apiVersion', string],
  6: ['controller', bool],
  7: ['blockOwnerDeletion', bool],
};

const METADATA: Message = {
  1: ['name', string],
  2: ['generateName', string],
  3: ['namespace', string],
  5: ['uid', string],
  6: ['resourceVersion', string],
  11: ['labels', stringMap],
  12: ['annotations', stringMap],
  13: ['ownerReferences', repeated(message(OWNER_REFERENCE))],
  14: ['finalizers', repeated(string)],
};

const LEASE_SPEC: Message = {
  1: ['holderIdentity', string],
  2: ['leaseDurationSeconds', int32],
  3: ['acquireTime', microTime],
  4: ['renewTime', microTime],
  5: ['leaseTransitions', int32],
  6: ['strategy', string],
  7: ['preferredHolder', string],
};

const PRECONDITIONS: Message = { 1: ['uid', string], 2: ['resourceVersion', string] };

const KINDS = {
  Lease: { 1: ['metadata', message(METADATA)], 2: ['spec', message(LEASE_SPEC)] },
  DeleteOptions: { 2: ['preconditions', message(PRECONDITIONS)], 5: ['dryRun', repeated(string)] },
} satisfies Record<string, Message>;

const ENVELOPE: Message = {
  1: ['type', message({ 1: ['apiVersion', string], 2: ['kind', string] })],
  2: ['raw', bytes],
};

export function decodeProtobuf(body: Uint8Array, kind: keyof typeof KINDS): Fields {
  if (!MAGIC.equals(body.subarray(0, MAGIC.length)))
    throw badRequest('A protobuf body must start with "k8s" and a NUL.');
  const envelope = decodeOrRefuse(body.subarray(MAGIC.length), ENVELOPE) as { type?: Fields; raw?: Uint8Array };
  if (envelope.type?.kind !== kind) throw badRequest(`The kind in the body must be ${kind}.`);
  return { ...envelope.type, ...decodeOrRefuse(envelope.raw ?? new Uint8Array(), KINDS[kind]) };
}

function decodeOrRefuse(content: Uint8Array, fields: Message): Fields {
  try {
    return decode(content, fields);
  } catch {
    throw badRequest('The protobuf body is cut short, or has a field of the wrong type or an impossible time.');
  }
}

function decode(content: Uint8Array, fields: Message, into: Fields = {}): Fields {
  const reader = new BinaryReader(content);
  while (reader.pos < reader.len) {
    const [number, wireType] = reader.tag();
    const [name, type] = fields[number] ?? [];
    if (!name || !type) reader.skip(wireType, number);
    else if (wireType === type.wireType) into[name] = type.read(reader, into[name]);
    else throw new TypeError(`${name} has the wrong wire type.`);
  }
  return into;
}

function delimited(convert: (content: Uint8Array, earlier: unknown) => unknown): FieldType {
  return { wireType: WireType.LengthDelimited, read: (reader, earlier) => convert(reader.bytes(), earlier) };
}

function message(fields: Message): FieldType {
  return delimited((content, earlier) => decode(content, fields, earlier as Fields | undefined));
}

function repeated({ wireType, read }: FieldType): FieldType {
  return {
    wireType,
    read: (reader, earlier = []) => {
      (earlier as unknown[]).push(read(reader, undefined));
      return earlier;
    },
  };
}
