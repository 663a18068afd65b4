// Generated from proto/ by `make generate`. Do not edit.

/* eslint-disable */
import { BinaryReader, BinaryWriter } from "@bufbuild/protobuf/wire";

export const FrameType = { DATA: 0, RST_STREAM: 3, PING: 6, GOAWAY: 7 } as const;

export type FrameType = typeof FrameType[keyof typeof FrameType];

export namespace FrameType {
  export type DATA = typeof FrameType.DATA;
  export type RST_STREAM = typeof FrameType.RST_STREAM;
  export type PING = typeof FrameType.PING;
  export type GOAWAY = typeof FrameType.GOAWAY;
}

export interface Frame {
  payload: Uint8Array;
  frameType: FrameType;
}

function createBaseFrame(): Frame {
  return { payload: new Uint8Array(0), frameType: 0 };
}

export const Frame: MessageFns<Frame> = {
  encode(message: Frame, writer: BinaryWriter = new BinaryWriter()): BinaryWriter {
    if (message.payload.length !== 0) {
      writer.uint32(10).bytes(message.payload);
    }
    if (message.frameType !== 0) {
      writer.uint32(16).int32(message.frameType);
    }
    return writer;
  },

  decode(input: BinaryReader | Uint8Array, length?: number): Frame {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = (reader as any).__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    (reader as any).__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === undefined ? reader.len : reader.pos + length;
      const message = createBaseFrame();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }

            message.payload = reader.bytes();
            continue;
          }
          case 2: {
            if (tag !== 16) {
              break;
            }

            message.frameType = reader.int32() as any;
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

export type RouterServiceDefinition = typeof RouterServiceDefinition;
export const RouterServiceDefinition = {
  name: "RouterService",
  fullName: "jumpstarter.v1.RouterService",
  methods: {
    stream: {
      name: "Stream",
      requestType: Frame as typeof Frame,
      requestStream: true,
      responseType: Frame as typeof Frame,
      responseStream: true,
      options: {},
    },
  },
} as const;

interface MessageFns<T> {
  encode(message: T, writer?: BinaryWriter): BinaryWriter;
  decode(input: BinaryReader | Uint8Array, length?: number): T;
}
