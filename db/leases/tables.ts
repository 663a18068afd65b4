// How a lab's records lie in their tables. A field that is not listed here is a compile error.
import type {
  Credential,
  LabClient,
  LabExporter,
  LabLease,
  LabNamespace,
  LabObject,
  LabPolicy,
} from '../../modules/leases/domain/lab.ts';
import { toDate, toSeconds } from '../../platform/domain/time.ts';

type Encoding = 'plain' | 'number' | 'time' | 'json';
type Columns<T> = Record<keyof T, Encoding>;
export type Row = Record<string, unknown>;

export class Table<T extends object> {
  readonly name: string;
  readonly #columns: { field: keyof T; column: string; encoding: Encoding }[];

  constructor(name: string, columns: Columns<T>) {
    this.name = name;
    this.#columns = Object.entries<Encoding>(columns).map(([field, encoding]) => ({
      field: field as keyof T,
      column: field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
      encoding,
    }));
  }

  toRow(record: T): Row {
    return Object.fromEntries(
      this.#columns.map(({ field, column, encoding }) => [column, encode(record[field], encoding)]),
    );
  }

  /** Takes a row as the driver gives it, or as JSON. */
  readonly fromRow = (row: Row): T =>
    Object.fromEntries(this.#columns.map(({ field, column, encoding }) => [field, decode(row[column], encoding)])) as T;
}

function encode(value: unknown, encoding: Encoding): unknown {
  if (value === undefined) return null;
  if (encoding === 'time') return toDate(value as number);
  return encoding === 'json' ? JSON.stringify(value) : value;
}

function decode(value: unknown, encoding: Encoding): unknown {
  if (value === null) return undefined;
  if (encoding === 'time') return toSeconds(new Date(value as Date | string));
  return encoding === 'number' ? Number(value) : value;
}

const OBJECT: Columns<LabObject> = {
  name: 'plain',
  uid: 'plain',
  labels: 'json',
  createdAt: 'time',
  version: 'plain',
  origin: 'plain',
  clusterUid: 'plain',
  clusterGeneration: 'plain',
};

const CREDENTIAL: Columns<Credential> = { tokenHash: 'plain', tokenSealed: 'plain', tokenExpiresAt: 'time' };

export const NAMESPACES = new Table<LabNamespace>('lease_namespaces', {
  name: 'plain',
  version: 'plain',
  updatedAt: 'time',
  team: 'plain',
  cluster: 'plain',
  maxWait: 'plain',
  idleTimeout: 'plain',
});

export const TABLES = {
  clients: new Table<LabClient>('lease_clients', { ...OBJECT, ...CREDENTIAL, username: 'plain', team: 'plain' }),
  policies: new Table<LabPolicy>('lease_policies', { ...OBJECT, spec: 'json' }),
  exporters: new Table<LabExporter>('lease_exporters', {
    ...OBJECT,
    ...CREDENTIAL,
    username: 'plain',
    enabled: 'plain',
    devices: 'json',
    state: 'plain',
    message: 'plain',
    stream: 'plain',
    presenceAt: 'time',
    stateAt: 'time',
    lastLease: 'plain',
    serving: 'plain',
    unheardSince: 'time',
    failures: 'plain',
    failedLease: 'plain',
    setAsideUntil: 'time',
  }),
  leases: new Table<LabLease>('device_leases', {
    ...OBJECT,
    arrival: 'number',
    client: 'plain',
    selector: 'json',
    pinned: 'plain',
    allowDisabled: 'plain',
    duration: 'plain',
    beginTime: 'time',
    endTime: 'time',
    maxWait: 'plain',
    tags: 'json',
    context: 'json',
    sharedWith: 'json',
    reserved: 'plain',
    exporter: 'plain',
    grantedAt: 'time',
    priority: 'plain',
    spot: 'plain',
    team: 'plain',
    activeAt: 'time',
    preemptAt: 'time',
    endedAt: 'time',
    endReason: 'plain',
    endMessage: 'plain',
  }),
};
