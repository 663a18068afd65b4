// What `kubectl get leases` prints.
import type { CoordinationLease, KubernetesListMetadata, KubernetesTable } from '../../../generated/models.ts';
import { DAY, HOUR, MINUTE, parseTime } from '../../../platform/domain/time.ts';

interface Column {
  name: string;
  description: string;
  /** Only with `-o wide`. */
  isWide?: true;
  cell: (lease: CoordinationLease, now: number) => string | number | undefined;
}

const COLUMNS: Column[] = [
  { name: 'Name', description: 'The name of the Lease.', cell: ({ metadata }) => metadata.name },
  { name: 'Holder', description: 'Who holds it.', cell: ({ spec }) => spec?.holderIdentity },
  {
    name: 'Age',
    description: 'The time since it was created.',
    cell: ({ metadata }, now) => ageOf(metadata.creationTimestamp, now),
  },
  {
    name: 'Renewed',
    description: "The time since its renewTime, which is by the holder's clock.",
    isWide: true,
    cell: ({ spec }, now) => ageOf(spec?.renewTime, now),
  },
  {
    name: 'Duration',
    description: 'How many seconds others wait for a silent holder.',
    isWide: true,
    cell: ({ spec }) => spec?.leaseDurationSeconds,
  },
  {
    name: 'Transitions',
    description: 'How often it has changed hands.',
    isWide: true,
    cell: ({ spec }) => spec?.leaseTransitions,
  },
];

const UNITS = [
  ['d', DAY],
  ['h', HOUR],
  ['m', MINUTE],
] as const;

export function toTable(leases: CoordinationLease[], metadata: KubernetesListMetadata, now: number): KubernetesTable {
  return {
    apiVersion: 'meta.k8s.io/v1',
    kind: 'Table',
    metadata,
    columnDefinitions: COLUMNS.map(({ name, description, isWide }) => ({
      name,
      type: 'string',
      format: name === 'Name' ? 'name' : '',
      description,
      priority: isWide ? 1 : 0,
    })),
    rows: leases.map((lease) => ({ cells: COLUMNS.map(({ cell }) => String(cell(lease, now) ?? '')), object: lease })),
  };
}

/** In the largest unit of which at least two have passed: `90s`, `5m`, `47h`, `3d`. */
function ageOf(time: string | undefined, now: number): string | undefined {
  if (time === undefined) return undefined;
  const age = Math.max(0, now - parseTime(time));
  const [unit, seconds] = UNITS.find(([, length]) => age >= 2 * length) ?? ['s', 1];
  return `${Math.floor(age / seconds)}${unit}`;
}
