// Generated from proto/ by `make generate`. Do not edit.

/* eslint-disable */
import { BinaryReader, BinaryWriter } from "@bufbuild/protobuf/wire";
import { Duration } from "../../../google/protobuf/duration.ts";
import { Empty } from "../../../google/protobuf/empty.ts";
import { Timestamp } from "../../../google/protobuf/timestamp.ts";
import { Condition, ExporterStatus } from "../../v1/common.ts";

export interface Exporter {
  name: string;
  labels: { [key: string]: string };
  online: boolean;
  status: ExporterStatus;
  statusMessage: string;
  enabled?: boolean | undefined;
}

export interface Exporter_LabelsEntry {
  key: string;
  value: string;
}

export interface Lease {
  name: string;
  selector: string;
  duration?: Duration | undefined;
  effectiveDuration: Duration | undefined;
  beginTime?: Timestamp | undefined;
  effectiveBeginTime?: Timestamp | undefined;
  endTime?: Timestamp | undefined;
  effectiveEndTime?: Timestamp | undefined;
  client?: string | undefined;
  exporter?: string | undefined;
  conditions: Condition[];
  exporterName?: string | undefined;
  tags: { [key: string]: string };
  allowDisabled: boolean;
  context: { [key: string]: string };
  sharedWith: string[];
  effectiveSharedWith: string[];
}

export interface Lease_TagsEntry {
  key: string;
  value: string;
}

export interface Lease_ContextEntry {
  key: string;
  value: string;
}

export interface GetExporterRequest {
  name: string;
}

export interface ListExportersRequest {
  parent: string;
  pageSize: number;
  pageToken: string;
  filter: string;
}

export interface ListExportersResponse {
  exporters: Exporter[];
  nextPageToken: string;
}

export interface LeaseRequest {
  name: string;
}

export interface ListLeasesRequest {
  parent: string;
  pageSize: number;
  pageToken: string;
  filter: string;
  onlyActive?: boolean | undefined;
  tagFilter: string;
}

export interface ListLeasesResponse {
  leases: Lease[];
  nextPageToken: string;
}

export interface CreateLeaseRequest {
  parent: string;
  leaseId: string;
  lease: Lease | undefined;
}

export interface UpdateLeaseRequest {
  lease: Lease | undefined;
  addSharedWith: string[];
  removeSharedWith: string[];
}

export interface RotateTokenRequest {
  parent: string;
}

export interface RotateTokenResponse {
  token: string;
  expiry: Timestamp | undefined;
}

function createBaseExporter(): Exporter {
  return { name: "", labels: {}, online: false, status: 0, statusMessage: "", enabled: undefined };
}

export const Exporter: MessageFns<Exporter> = {
  encode(message: Exporter, writer: BinaryWriter = new BinaryWriter()): BinaryWriter {
    if (message.name !== "") {
      writer.uint32(10).string(message.name);
    }
    globalThis.Object.entries(message.labels).forEach(([key, value]: [string, string]) => {
      Exporter_LabelsEntry.encode({ key: key as any, value }, writer.uint32(18).fork()).join();
    });
    if (message.online !== false) {
      writer.uint32(24).bool(message.online);
    }
    if (message.status !== 0) {
      writer.uint32(32).int32(message.status);
    }
    if (message.statusMessage !== "") {
      writer.uint32(42).string(message.statusMessage);
    }
    if (message.enabled !== undefined) {
      writer.uint32(48).bool(message.enabled);
    }
    return writer;
  },

  decode(input: BinaryReader | Uint8Array, length?: number): Exporter {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = (reader as any).__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    (reader as any).__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === undefined ? reader.len : reader.pos + length;
      const message = createBaseExporter();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }

            message.name = reader.string();
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }

            const entry2 = Exporter_LabelsEntry.decode(reader, reader.uint32());
            if (entry2.value !== undefined) {
              message.labels[entry2.key] = entry2.value;
            }
            continue;
          }
          case 3: {
            if (tag !== 24) {
              break;
            }

            message.online = reader.bool();
            continue;
          }
          case 4: {
            if (tag !== 32) {
              break;
            }

            message.status = reader.int32() as any;
            continue;
          }
          case 5: {
            if (tag !== 42) {
              break;
            }

            message.statusMessage = reader.string();
            continue;
          }
          case 6: {
            if (tag !== 48) {
              break;
            }

            message.enabled = reader.bool();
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

function createBaseExporter_LabelsEntry(): Exporter_LabelsEntry {
  return { key: "", value: "" };
}

export const Exporter_LabelsEntry: MessageFns<Exporter_LabelsEntry> = {
  encode(message: Exporter_LabelsEntry, writer: BinaryWriter = new BinaryWriter()): BinaryWriter {
    if (message.key !== "") {
      writer.uint32(10).string(message.key);
    }
    if (message.value !== "") {
      writer.uint32(18).string(message.value);
    }
    return writer;
  },

  decode(input: BinaryReader | Uint8Array, length?: number): Exporter_LabelsEntry {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = (reader as any).__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    (reader as any).__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === undefined ? reader.len : reader.pos + length;
      const message = createBaseExporter_LabelsEntry();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }

            message.key = reader.string();
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }

            message.value = reader.string();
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

function createBaseLease(): Lease {
  return {
    name: "",
    selector: "",
    duration: undefined,
    effectiveDuration: undefined,
    beginTime: undefined,
    effectiveBeginTime: undefined,
    endTime: undefined,
    effectiveEndTime: undefined,
    client: undefined,
    exporter: undefined,
    conditions: [],
    exporterName: undefined,
    tags: {},
    allowDisabled: false,
    context: {},
    sharedWith: [],
    effectiveSharedWith: [],
  };
}

export const Lease: MessageFns<Lease> = {
  encode(message: Lease, writer: BinaryWriter = new BinaryWriter()): BinaryWriter {
    if (message.name !== "") {
      writer.uint32(10).string(message.name);
    }
    if (message.selector !== "") {
      writer.uint32(18).string(message.selector);
    }
    if (message.duration !== undefined) {
      Duration.encode(message.duration, writer.uint32(26).fork()).join();
    }
    if (message.effectiveDuration !== undefined) {
      Duration.encode(message.effectiveDuration, writer.uint32(34).fork()).join();
    }
    if (message.beginTime !== undefined) {
      Timestamp.encode(message.beginTime, writer.uint32(42).fork()).join();
    }
    if (message.effectiveBeginTime !== undefined) {
      Timestamp.encode(message.effectiveBeginTime, writer.uint32(50).fork()).join();
    }
    if (message.endTime !== undefined) {
      Timestamp.encode(message.endTime, writer.uint32(58).fork()).join();
    }
    if (message.effectiveEndTime !== undefined) {
      Timestamp.encode(message.effectiveEndTime, writer.uint32(66).fork()).join();
    }
    if (message.client !== undefined) {
      writer.uint32(74).string(message.client);
    }
    if (message.exporter !== undefined) {
      writer.uint32(82).string(message.exporter);
    }
    for (const v of message.conditions) {
      Condition.encode(v!, writer.uint32(90).fork()).join();
    }
    if (message.exporterName !== undefined) {
      writer.uint32(98).string(message.exporterName);
    }
    globalThis.Object.entries(message.tags).forEach(([key, value]: [string, string]) => {
      Lease_TagsEntry.encode({ key: key as any, value }, writer.uint32(106).fork()).join();
    });
    if (message.allowDisabled !== false) {
      writer.uint32(112).bool(message.allowDisabled);
    }
    globalThis.Object.entries(message.context).forEach(([key, value]: [string, string]) => {
      Lease_ContextEntry.encode({ key: key as any, value }, writer.uint32(122).fork()).join();
    });
    for (const v of message.sharedWith) {
      writer.uint32(138).string(v!);
    }
    for (const v of message.effectiveSharedWith) {
      writer.uint32(146).string(v!);
    }
    return writer;
  },

  decode(input: BinaryReader | Uint8Array, length?: number): Lease {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = (reader as any).__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    (reader as any).__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === undefined ? reader.len : reader.pos + length;
      const message = createBaseLease();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }

            message.name = reader.string();
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }

            message.selector = reader.string();
            continue;
          }
          case 3: {
            if (tag !== 26) {
              break;
            }

            message.duration = Duration.decode(reader, reader.uint32());
            continue;
          }
          case 4: {
            if (tag !== 34) {
              break;
            }

            message.effectiveDuration = Duration.decode(reader, reader.uint32());
            continue;
          }
          case 5: {
            if (tag !== 42) {
              break;
            }

            message.beginTime = Timestamp.decode(reader, reader.uint32());
            continue;
          }
          case 6: {
            if (tag !== 50) {
              break;
            }

            message.effectiveBeginTime = Timestamp.decode(reader, reader.uint32());
            continue;
          }
          case 7: {
            if (tag !== 58) {
              break;
            }

            message.endTime = Timestamp.decode(reader, reader.uint32());
            continue;
          }
          case 8: {
            if (tag !== 66) {
              break;
            }

            message.effectiveEndTime = Timestamp.decode(reader, reader.uint32());
            continue;
          }
          case 9: {
            if (tag !== 74) {
              break;
            }

            message.client = reader.string();
            continue;
          }
          case 10: {
            if (tag !== 82) {
              break;
            }

            message.exporter = reader.string();
            continue;
          }
          case 11: {
            if (tag !== 90) {
              break;
            }

            message.conditions.push(Condition.decode(reader, reader.uint32()));
            continue;
          }
          case 12: {
            if (tag !== 98) {
              break;
            }

            message.exporterName = reader.string();
            continue;
          }
          case 13: {
            if (tag !== 106) {
              break;
            }

            const entry13 = Lease_TagsEntry.decode(reader, reader.uint32());
            if (entry13.value !== undefined) {
              message.tags[entry13.key] = entry13.value;
            }
            continue;
          }
          case 14: {
            if (tag !== 112) {
              break;
            }

            message.allowDisabled = reader.bool();
            continue;
          }
          case 15: {
            if (tag !== 122) {
              break;
            }

            const entry15 = Lease_ContextEntry.decode(reader, reader.uint32());
            if (entry15.value !== undefined) {
              message.context[entry15.key] = entry15.value;
            }
            continue;
          }
          case 17: {
            if (tag !== 138) {
              break;
            }

            message.sharedWith.push(reader.string());
            continue;
          }
          case 18: {
            if (tag !== 146) {
              break;
            }

            message.effectiveSharedWith.push(reader.string());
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

function createBaseLease_TagsEntry(): Lease_TagsEntry {
  return { key: "", value: "" };
}

export const Lease_TagsEntry: MessageFns<Lease_TagsEntry> = {
  encode(message: Lease_TagsEntry, writer: BinaryWriter = new BinaryWriter()): BinaryWriter {
    if (message.key !== "") {
      writer.uint32(10).string(message.key);
    }
    if (message.value !== "") {
      writer.uint32(18).string(message.value);
    }
    return writer;
  },

  decode(input: BinaryReader | Uint8Array, length?: number): Lease_TagsEntry {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = (reader as any).__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    (reader as any).__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === undefined ? reader.len : reader.pos + length;
      const message = createBaseLease_TagsEntry();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }

            message.key = reader.string();
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }

            message.value = reader.string();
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

function createBaseLease_ContextEntry(): Lease_ContextEntry {
  return { key: "", value: "" };
}

export const Lease_ContextEntry: MessageFns<Lease_ContextEntry> = {
  encode(message: Lease_ContextEntry, writer: BinaryWriter = new BinaryWriter()): BinaryWriter {
    if (message.key !== "") {
      writer.uint32(10).string(message.key);
    }
    if (message.value !== "") {
      writer.uint32(18).string(message.value);
    }
    return writer;
  },

  decode(input: BinaryReader | Uint8Array, length?: number): Lease_ContextEntry {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = (reader as any).__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    (reader as any).__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === undefined ? reader.len : reader.pos + length;
      const message = createBaseLease_ContextEntry();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }

            message.key = reader.string();
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }

            message.value = reader.string();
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

function createBaseGetExporterRequest(): GetExporterRequest {
  return { name: "" };
}

export const GetExporterRequest: MessageFns<GetExporterRequest> = {
  encode(message: GetExporterRequest, writer: BinaryWriter = new BinaryWriter()): BinaryWriter {
    if (message.name !== "") {
      writer.uint32(10).string(message.name);
    }
    return writer;
  },

  decode(input: BinaryReader | Uint8Array, length?: number): GetExporterRequest {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = (reader as any).__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    (reader as any).__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === undefined ? reader.len : reader.pos + length;
      const message = createBaseGetExporterRequest();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }

            message.name = reader.string();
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

function createBaseListExportersRequest(): ListExportersRequest {
  return { parent: "", pageSize: 0, pageToken: "", filter: "" };
}

export const ListExportersRequest: MessageFns<ListExportersRequest> = {
  encode(message: ListExportersRequest, writer: BinaryWriter = new BinaryWriter()): BinaryWriter {
    if (message.parent !== "") {
      writer.uint32(10).string(message.parent);
    }
    if (message.pageSize !== 0) {
      writer.uint32(16).int32(message.pageSize);
    }
    if (message.pageToken !== "") {
      writer.uint32(26).string(message.pageToken);
    }
    if (message.filter !== "") {
      writer.uint32(34).string(message.filter);
    }
    return writer;
  },

  decode(input: BinaryReader | Uint8Array, length?: number): ListExportersRequest {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = (reader as any).__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    (reader as any).__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === undefined ? reader.len : reader.pos + length;
      const message = createBaseListExportersRequest();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }

            message.parent = reader.string();
            continue;
          }
          case 2: {
            if (tag !== 16) {
              break;
            }

            message.pageSize = reader.int32();
            continue;
          }
          case 3: {
            if (tag !== 26) {
              break;
            }

            message.pageToken = reader.string();
            continue;
          }
          case 4: {
            if (tag !== 34) {
              break;
            }

            message.filter = reader.string();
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

function createBaseListExportersResponse(): ListExportersResponse {
  return { exporters: [], nextPageToken: "" };
}

export const ListExportersResponse: MessageFns<ListExportersResponse> = {
  encode(message: ListExportersResponse, writer: BinaryWriter = new BinaryWriter()): BinaryWriter {
    for (const v of message.exporters) {
      Exporter.encode(v!, writer.uint32(10).fork()).join();
    }
    if (message.nextPageToken !== "") {
      writer.uint32(18).string(message.nextPageToken);
    }
    return writer;
  },

  decode(input: BinaryReader | Uint8Array, length?: number): ListExportersResponse {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = (reader as any).__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    (reader as any).__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === undefined ? reader.len : reader.pos + length;
      const message = createBaseListExportersResponse();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }

            message.exporters.push(Exporter.decode(reader, reader.uint32()));
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }

            message.nextPageToken = reader.string();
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

function createBaseLeaseRequest(): LeaseRequest {
  return { name: "" };
}

export const LeaseRequest: MessageFns<LeaseRequest> = {
  encode(message: LeaseRequest, writer: BinaryWriter = new BinaryWriter()): BinaryWriter {
    if (message.name !== "") {
      writer.uint32(10).string(message.name);
    }
    return writer;
  },

  decode(input: BinaryReader | Uint8Array, length?: number): LeaseRequest {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = (reader as any).__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    (reader as any).__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === undefined ? reader.len : reader.pos + length;
      const message = createBaseLeaseRequest();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }

            message.name = reader.string();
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

function createBaseListLeasesRequest(): ListLeasesRequest {
  return { parent: "", pageSize: 0, pageToken: "", filter: "", onlyActive: undefined, tagFilter: "" };
}

export const ListLeasesRequest: MessageFns<ListLeasesRequest> = {
  encode(message: ListLeasesRequest, writer: BinaryWriter = new BinaryWriter()): BinaryWriter {
    if (message.parent !== "") {
      writer.uint32(10).string(message.parent);
    }
    if (message.pageSize !== 0) {
      writer.uint32(16).int32(message.pageSize);
    }
    if (message.pageToken !== "") {
      writer.uint32(26).string(message.pageToken);
    }
    if (message.filter !== "") {
      writer.uint32(34).string(message.filter);
    }
    if (message.onlyActive !== undefined) {
      writer.uint32(40).bool(message.onlyActive);
    }
    if (message.tagFilter !== "") {
      writer.uint32(50).string(message.tagFilter);
    }
    return writer;
  },

  decode(input: BinaryReader | Uint8Array, length?: number): ListLeasesRequest {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = (reader as any).__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    (reader as any).__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === undefined ? reader.len : reader.pos + length;
      const message = createBaseListLeasesRequest();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }

            message.parent = reader.string();
            continue;
          }
          case 2: {
            if (tag !== 16) {
              break;
            }

            message.pageSize = reader.int32();
            continue;
          }
          case 3: {
            if (tag !== 26) {
              break;
            }

            message.pageToken = reader.string();
            continue;
          }
          case 4: {
            if (tag !== 34) {
              break;
            }

            message.filter = reader.string();
            continue;
          }
          case 5: {
            if (tag !== 40) {
              break;
            }

            message.onlyActive = reader.bool();
            continue;
          }
          case 6: {
            if (tag !== 50) {
              break;
            }

            message.tagFilter = reader.string();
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

function createBaseListLeasesResponse(): ListLeasesResponse {
  return { leases: [], nextPageToken: "" };
}

export const ListLeasesResponse: MessageFns<ListLeasesResponse> = {
  encode(message: ListLeasesResponse, writer: BinaryWriter = new BinaryWriter()): BinaryWriter {
    for (const v of message.leases) {
      Lease.encode(v!, writer.uint32(10).fork()).join();
    }
    if (message.nextPageToken !== "") {
      writer.uint32(18).string(message.nextPageToken);
    }
    return writer;
  },

  decode(input: BinaryReader | Uint8Array, length?: number): ListLeasesResponse {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = (reader as any).__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    (reader as any).__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === undefined ? reader.len : reader.pos + length;
      const message = createBaseListLeasesResponse();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }

            message.leases.push(Lease.decode(reader, reader.uint32()));
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }

            message.nextPageToken = reader.string();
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

function createBaseCreateLeaseRequest(): CreateLeaseRequest {
  return { parent: "", leaseId: "", lease: undefined };
}

export const CreateLeaseRequest: MessageFns<CreateLeaseRequest> = {
  encode(message: CreateLeaseRequest, writer: BinaryWriter = new BinaryWriter()): BinaryWriter {
    if (message.parent !== "") {
      writer.uint32(10).string(message.parent);
    }
    if (message.leaseId !== "") {
      writer.uint32(18).string(message.leaseId);
    }
    if (message.lease !== undefined) {
      Lease.encode(message.lease, writer.uint32(26).fork()).join();
    }
    return writer;
  },

  decode(input: BinaryReader | Uint8Array, length?: number): CreateLeaseRequest {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = (reader as any).__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    (reader as any).__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === undefined ? reader.len : reader.pos + length;
      const message = createBaseCreateLeaseRequest();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }

            message.parent = reader.string();
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }

            message.leaseId = reader.string();
            continue;
          }
          case 3: {
            if (tag !== 26) {
              break;
            }

            message.lease = Lease.decode(reader, reader.uint32());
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

function createBaseUpdateLeaseRequest(): UpdateLeaseRequest {
  return { lease: undefined, addSharedWith: [], removeSharedWith: [] };
}

export const UpdateLeaseRequest: MessageFns<UpdateLeaseRequest> = {
  encode(message: UpdateLeaseRequest, writer: BinaryWriter = new BinaryWriter()): BinaryWriter {
    if (message.lease !== undefined) {
      Lease.encode(message.lease, writer.uint32(10).fork()).join();
    }
    for (const v of message.addSharedWith) {
      writer.uint32(34).string(v!);
    }
    for (const v of message.removeSharedWith) {
      writer.uint32(42).string(v!);
    }
    return writer;
  },

  decode(input: BinaryReader | Uint8Array, length?: number): UpdateLeaseRequest {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = (reader as any).__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    (reader as any).__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === undefined ? reader.len : reader.pos + length;
      const message = createBaseUpdateLeaseRequest();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }

            message.lease = Lease.decode(reader, reader.uint32());
            continue;
          }
          case 4: {
            if (tag !== 34) {
              break;
            }

            message.addSharedWith.push(reader.string());
            continue;
          }
          case 5: {
            if (tag !== 42) {
              break;
            }

            message.removeSharedWith.push(reader.string());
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

function createBaseRotateTokenRequest(): RotateTokenRequest {
  return { parent: "" };
}

export const RotateTokenRequest: MessageFns<RotateTokenRequest> = {
  encode(message: RotateTokenRequest, writer: BinaryWriter = new BinaryWriter()): BinaryWriter {
    if (message.parent !== "") {
      writer.uint32(10).string(message.parent);
    }
    return writer;
  },

  decode(input: BinaryReader | Uint8Array, length?: number): RotateTokenRequest {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = (reader as any).__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    (reader as any).__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === undefined ? reader.len : reader.pos + length;
      const message = createBaseRotateTokenRequest();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }

            message.parent = reader.string();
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

function createBaseRotateTokenResponse(): RotateTokenResponse {
  return { token: "", expiry: undefined };
}

export const RotateTokenResponse: MessageFns<RotateTokenResponse> = {
  encode(message: RotateTokenResponse, writer: BinaryWriter = new BinaryWriter()): BinaryWriter {
    if (message.token !== "") {
      writer.uint32(10).string(message.token);
    }
    if (message.expiry !== undefined) {
      Timestamp.encode(message.expiry, writer.uint32(18).fork()).join();
    }
    return writer;
  },

  decode(input: BinaryReader | Uint8Array, length?: number): RotateTokenResponse {
    const reader = input instanceof BinaryReader ? input : new BinaryReader(input);
    const previousRecursionDepth = (reader as any).__tsProtoDecodeDepth ?? 0;
    if (previousRecursionDepth >= 100) {
      throw new globalThis.Error("protobuf decode recursion limit exceeded");
    }
    (reader as any).__tsProtoDecodeDepth = previousRecursionDepth + 1;
    try {
      const end = length === undefined ? reader.len : reader.pos + length;
      const message = createBaseRotateTokenResponse();
      while (reader.pos < end) {
        const tag = reader.uint32();
        switch (tag >>> 3) {
          case 1: {
            if (tag !== 10) {
              break;
            }

            message.token = reader.string();
            continue;
          }
          case 2: {
            if (tag !== 18) {
              break;
            }

            message.expiry = Timestamp.decode(reader, reader.uint32());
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

export type ClientServiceDefinition = typeof ClientServiceDefinition;
export const ClientServiceDefinition = {
  name: "ClientService",
  fullName: "jumpstarter.client.v1.ClientService",
  methods: {
    getExporter: {
      name: "GetExporter",
      requestType: GetExporterRequest as typeof GetExporterRequest,
      requestStream: false,
      responseType: Exporter as typeof Exporter,
      responseStream: false,
      options: {},
    },
    listExporters: {
      name: "ListExporters",
      requestType: ListExportersRequest as typeof ListExportersRequest,
      requestStream: false,
      responseType: ListExportersResponse as typeof ListExportersResponse,
      responseStream: false,
      options: {},
    },
    getLease: {
      name: "GetLease",
      requestType: LeaseRequest as typeof LeaseRequest,
      requestStream: false,
      responseType: Lease as typeof Lease,
      responseStream: false,
      options: {},
    },
    listLeases: {
      name: "ListLeases",
      requestType: ListLeasesRequest as typeof ListLeasesRequest,
      requestStream: false,
      responseType: ListLeasesResponse as typeof ListLeasesResponse,
      responseStream: false,
      options: {},
    },
    createLease: {
      name: "CreateLease",
      requestType: CreateLeaseRequest as typeof CreateLeaseRequest,
      requestStream: false,
      responseType: Lease as typeof Lease,
      responseStream: false,
      options: {},
    },
    updateLease: {
      name: "UpdateLease",
      requestType: UpdateLeaseRequest as typeof UpdateLeaseRequest,
      requestStream: false,
      responseType: Lease as typeof Lease,
      responseStream: false,
      options: {},
    },
    deleteLease: {
      name: "DeleteLease",
      requestType: LeaseRequest as typeof LeaseRequest,
      requestStream: false,
      responseType: Empty as typeof Empty,
      responseStream: false,
      options: {},
    },
    rotateToken: {
      name: "RotateToken",
      requestType: RotateTokenRequest as typeof RotateTokenRequest,
      requestStream: false,
      responseType: RotateTokenResponse as typeof RotateTokenResponse,
      responseStream: false,
      options: {},
    },
  },
} as const;

interface MessageFns<T> {
  encode(message: T, writer?: BinaryWriter): BinaryWriter;
  decode(input: BinaryReader | Uint8Array, length?: number): T;
}
