// Generated from proto/ by `make generate`. Do not edit.

/* eslint-disable */
import { BinaryReader, BinaryWriter } from "@bufbuild/protobuf/wire";

export const ExporterStatus = {
  UNSPECIFIED: 0,
  OFFLINE: 1,
  AVAILABLE: 2,
  BEFORE_LEASE_HOOK: 3,
  LEASE_READY: 4,
  AFTER_LEASE_HOOK: 5,
  BEFORE_LEASE_HOOK_FAILED: 6,
  AFTER_LEASE_HOOK_FAILED: 7,
} as const;

export type ExporterStatus = typeof ExporterStatus[keyof typeof ExporterStatus];

export namespace ExporterStatus {
  export type UNSPECIFIED = typeof ExporterStatus.UNSPECIFIED;
  export type OFFLINE = typeof ExporterStatus.OFFLINE;
  export type AVAILABLE = typeof ExporterStatus.AVAILABLE;
  export type BEFORE_LEASE_HOOK = typeof ExporterStatus.BEFORE_LEASE_HOOK;
  export type LEASE_READY = typeof ExporterStatus.LEASE_READY;
  export type AFTER_LEASE_HOOK = typeof ExporterStatus.AFTER_LEASE_HOOK;
  export type BEFORE_LEASE_HOOK_FAILED = typeof ExporterStatus.BEFORE_LEASE_HOOK_FAILED;
  export type AFTER_LEASE_HOOK_FAILED = typeof ExporterStatus.AFTER_LEASE_HOOK_FAILED;
}

export interface Time {
  seconds?: number | undefined;
  nanos?: number | undefined;
}

export interface Condition {
  type?: string | undefined;
  status?: string | undefined;
  observedGeneration?: number | undefined;
  lastTransitionTime?: Time | undefined;
  reason?: string | undefined;
  message?: string | undefined;
}

function createBaseTime(): Time {
  return { seconds: undefined, nanos: undefined };
}

export const Time: MessageFns<Time> = {
  encode(message: Time, writer: BinaryWriter = new BinaryWriter()): BinaryWriter {
    if (message.seconds !== undefined) {
      writer.uint32(8).int64(message.seconds);
    }
    if (message.nanos !== undefined) {
      writer.uint32(16).int32(message.nanos);
    }
    return writer;
  },

  decode(input: BinaryReader | Uint8Array, length?: number): Time {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = (reader as any).__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    (reader as any).__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === undefined ? reader.len : reader.pos + length;
      const message = createBaseTime();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 8) {
              break;
            }

            message.seconds = longToNumber(reader.int64());
            continue;
          }
          case 2: {
            if (tag !== 16) {
              break;
            }

            message.nanos = reader.int32();
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      (reader as any).__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
};

function createBaseCondition(): Condition {
  return {
    type: undefined,
    status: undefined,
    observedGeneration: undefined,
    lastTransitionTime: undefined,
    reason: undefined,
    message: undefined,
  };
}

export const Condition: MessageFns<Condition> = {
  encode(message: Condition, writer: BinaryWriter = new BinaryWriter()): BinaryWriter {
    if (message.type !== undefined) {
      writer.uint32(10).string(message.type);
    }
    if (message.status !== undefined) {
      writer.uint32(18).string(message.status);
    }
    if (message.observedGeneration !== undefined) {
      writer.uint32(24).int64(message.observedGeneration);
    }
    if (message.lastTransitionTime !== undefined) {
      Time.encode(message.lastTransitionTime, writer.uint32(34).fork()).join();
    }
    if (message.reason !== undefined) {
      writer.uint32(42).string(message.reason);
    }
    if (message.message !== undefined) {
      writer.uint32(50).string(message.message);
    }
    return writer;
  },

  decode(input: BinaryReader | Uint8Array, length?: number): Condition {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = (reader as any).__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    (reader as any).__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === undefined ? reader.len : reader.pos + length;
      const message = createBaseCondition();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }

            message.type = reader.string();
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }

            message.status = reader.string();
            continue;
          }
          case 3: {
            if (tag !== 24) {
              break;
            }

            message.observedGeneration = longToNumber(reader.int64());
            continue;
          }
          case 4: {
            if (tag !== 34) {
              break;
            }

            message.lastTransitionTime = Time.decode(reader, reader.uint32());
            continue;
          }
          case 5: {
            if (tag !== 42) {
              break;
            }

            message.reason = reader.string();
            continue;
          }
          case 6: {
            if (tag !== 50) {
              break;
            }

            message.message = reader.string();
            continue;
          }
        }
        if ((tag & 7) === 4 || tag === 0) {
          break;
        }
        reader.skip(tag & 7);
      }
      return message;
    } finally {
      (reader as any).__tsProtoDecodeDepth = previousRecursionDepth;
    }
  },
};

function longToNumber(int64: { toString(): string }): number {
  const num = globalThis.Number(int64.toString());
  if (num > globalThis.Number.MAX_SAFE_INTEGER) {
    throw new globalThis.Error("Value is larger than Number.MAX_SAFE_INTEGER");
  }
  if (num < globalThis.Number.MIN_SAFE_INTEGER) {
    throw new globalThis.Error("Value is smaller than Number.MIN_SAFE_INTEGER");
  }
  return num;
}

interface MessageFns<T> {
  encode(message: T, writer?: BinaryWriter): BinaryWriter;
  decode(input: BinaryReader | Uint8Array, length?: number): T;
}
