import { useQuery } from '@tanstack/react-query';
import pLimit from 'p-limit';
import { useState, type ReactNode } from 'react';
import type { Mode, WorkloadDetail, WorkloadRow } from '../../../../generated/models.ts';
import { describeSplit } from '../../../../modules/rightsizing/domain/explaining/status.ts';
import { splitSavings } from '../../../../modules/rightsizing/domain/sizing/split.ts';
import { unique } from '../../../../platform/domain/collections.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { listSome, messageOf } from '../../../../platform/domain/text.ts';
import {
  Button,
  call,
  DialogButton,
  format,
  Loaded,
  SelectField,
  useCan,
  useDraft,
  WriteForm,
  type Write,
} from '../../../kit/index.ts';
import { Patches } from '../patch/patches.tsx';
import { ownSpecOf, useModeOptions } from '../workload/overrides.ts';

const CALLS_AT_ONCE = 4;

interface Props {
  selected: WorkloadRow[];
  onChange: (selected: WorkloadRow[]) => void;
}

export function BulkActions({ selected, onChange }: Props): ReactNode {
  const can = useCan();
  const workloads = format.count(selected.length, 'workload');
  return (
    <>
      <span>
        <strong>{format.number(selected.length)} selected</strong>,{' '}
        {describeSplit(splitSavings(selected.flatMap((row) => row.monthlySavingsUSD ?? [])), format.dollars)}
      </span>
      {selected.every(({ team }) => can('putWorkloadOverride', team)) && (
        <>
          <DialogButton label="Set mode" title={`Set the mode of ${workloads}`}>
            <ModeForm selected={selected} onChange={onChange} />
          </DialogButton>
          <DialogButton label="Exclude" title={`Exclude ${workloads}`}>
            <ModeForm selected={selected} onChange={onChange} excludes />
          </DialogButton>
        </>
      )}
      <DialogButton label="Copy as a patch" title={`Patch ${workloads}`} wide>
        <BulkPatches ids={selected.map(({ id }) => id)} />
      </DialogButton>
      <Button variant="quiet" onClick={() => onChange([])}>
        Deselect
      </Button>
    </>
  );
}

function readWorkload(id: string, signal?: AbortSignal): Promise<WorkloadDetail> {
  return call('getWorkload', { path: { id } }, signal);
}

function BulkPatches({ ids }: { ids: string[] }): ReactNode {
  const read = useQuery({
    queryKey: ['getWorkload', ids],
    queryFn: ({ signal }) => pLimit(CALLS_AT_ONCE).map(ids, (id) => readWorkload(id, signal)),
  });
  return <Loaded read={read}>{(workloads) => <Patches workloads={workloads} />}</Loaded>;
}

function ModeForm({ selected, onChange, excludes }: Props & { excludes?: boolean }): ReactNode {
  const start = excludes ? 'off' : 'audit';
  const { draft, bind } = useDraft<{ cpu: Mode; memory: Mode }>({ cpu: start, memory: start });
  const [finished, setFinished] = useState(0);
  const clusters = unique(selected.map(({ cluster }) => cluster));
  const options = useModeOptions(clusters);

  const setMode = async (id: string, { reason, overrideReadiness }: Write): Promise<void> => {
    const { override } = await readWorkload(id);
    const own = ownSpecOf(override);
    const spec = { ...own, cpu: { ...own.cpu, mode: draft.cpu }, memory: { ...own.memory, mode: draft.memory } };
    const body = { spec, description: override?.description, reason, overrideReadiness };
    await call('putWorkloadOverride', { path: { id }, version: override?.version, body });
  };

  const setAll = async (write: Write): Promise<void> => {
    const failures: { row: WorkloadRow; error: unknown }[] = [];
    await pLimit(CALLS_AT_ONCE).map(selected, async (row) => {
      await setMode(row.id, write).catch((error: unknown) => failures.push({ row, error }));
      setFinished((count) => count + 1);
    });
    setFinished(0);
    onChange(failures.map(({ row }) => row));
    const [first] = failures;
    if (!first) return;
    const left = listSome(failures.map(({ row }) => row.name));
    throw new Problem(
      409,
      'partly_done',
      `${selected.length - failures.length} of ${selected.length} are changed. Still selected: ${left}. ${messageOf(first.error)}`,
    );
  };

  return (
    <WriteForm
      submit={excludes ? 'Exclude' : 'Set mode'}
      done="The overrides are stored."
      clusters={clusters}
      automates={Object.values(draft).includes('auto-patch')}
      onSubmit={setAll}
    >
      <p>
        {excludes
          ? 'Each gets an override with both modes off, so Allot never changes it.'
          : 'Each gets an override with these modes.'}{' '}
        The rest of an existing override stays.
      </p>
      {!excludes && (
        <>
          <SelectField label="CPU" options={options} {...bind('cpu')} />
          <SelectField label="Memory" options={options} {...bind('memory')} />
        </>
      )}
      {finished > 0 && <progress aria-label="Workloads done" value={finished} max={selected.length} />}
    </WriteForm>
  );
}
