import type { WorkloadRef } from '../../../../generated/models.ts';
import { parseKind, USUAL_KIND } from '../../../../platform/domain/kubernetes/kinds.ts';
import { workloadKey } from '../../../../platform/domain/workload.ts';
import { Fault } from './skipped-rows.ts';
import type { Row } from './table.ts';

export const REFINEMENTS = ['namespace', 'kind', 'container'] as const;
export type IdentityColumn = 'series' | (typeof REFINEMENTS)[number];

const DEFAULTS = { namespace: 'default', kind: USUAL_KIND, container: 'main' } as const;
/** Control characters, and the mark that a decoder leaves for invalid bytes. */
const UNPRINTABLE = /[\p{Cc}\uFFFD]/u;

/** One container of one workload. */
export interface Identity extends WorkloadRef {
  container: string;
}

/** As much of an identity as a row gives. */
export type Selector = Partial<Identity> & Pick<Identity, 'name'>;

export function readSelector(row: Pick<Row<IdentityColumn>, 'cell'>): Selector | Fault {
  const name = row.cell('series');
  if (name === '') return new Fault('series', name, 'is empty. Name the workload in every row.');
  for (const column of ['series', ...REFINEMENTS] as const) {
    const text = row.cell(column);
    if (UNPRINTABLE.test(text)) return new Fault(column, text, 'contains a control character. Remove it.');
  }
  const kindText = row.cell('kind');
  const kind = parseKind(kindText);
  if (kindText !== '' && !kind) {
    return new Fault(
      'kind',
      kindText,
      'is not a kind. Write it as Kubernetes does, such as Deployment or StrimziPodSet.',
    );
  }
  return { name, kind, namespace: row.cell('namespace') || undefined, container: row.cell('container') || undefined };
}

export function withDefaults({ name, namespace, kind, container }: Selector): Identity {
  return {
    name,
    namespace: namespace ?? DEFAULTS.namespace,
    kind: kind ?? DEFAULTS.kind,
    container: container ?? DEFAULTS.container,
  };
}

/** Unicode has two spellings for an accented letter. They look alike, so they compare alike. */
export function comparable(name: string): string {
  return name.normalize('NFC');
}

export function identityKey(identity: Identity): string {
  return comparable(`${workloadKey(identity)}\n${identity.container}`);
}

export function describeIdentity(identity: Identity): string {
  return workloadKey(identity) + (identity.container === DEFAULTS.container ? '' : ` (${identity.container})`);
}
