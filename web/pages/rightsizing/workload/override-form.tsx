import type { ReactNode } from 'react';
import { Profile, Strategy, type CPUPolicy, type WorkloadDetail } from '../../../../generated/models.ts';
import { newlyAutoPatched } from '../../../../modules/fleet/domain/readiness/gate.ts';
import {
  call,
  NumberField,
  SelectField,
  TextField,
  useApi,
  useEdit,
  WriteForm,
  type Binding,
} from '../../../kit/index.ts';
import { MEMORY_LIMIT_HINT } from '../policies/catalog.ts';
import { ownSpecOf, useModeOptions } from './overrides.ts';

const MEMORY_LIMITS = [
  { value: 'true', label: 'yes' },
  { value: 'false', label: 'no' },
];

/** The usual fields. Others that an existing override sets are sent back as they are. */
export function OverrideForm({ workload: { id, cluster, override } }: { workload: WorkloadDetail }): ReactNode {
  const edit = useEdit({ ...ownSpecOf(override), description: override?.description }, override?.version);
  const {
    draft: { description, ...spec },
    bind,
    set,
  } = edit;
  const modeOptions = useModeOptions([cluster], [spec.cpu?.mode, spec.memory?.mode]);
  const fields = useApi('getEffectivePolicy', { path: { id } }).data?.fields;

  const cpu = within(bind('cpu'));
  const memory = within(bind('memory'));
  const apply = within(bind('apply'));
  const guardrails = within(bind('guardrails'));
  const inherited = (path: string): string => {
    const field = fields?.find((one) => one.path === path);
    if (!fields || field?.source === 'workload-override') return 'Inherit';
    return `Inherit (${MEMORY_LIMITS.find(({ value }) => value === field?.value)?.label ?? field?.value ?? 'unset'})`;
  };
  const memoryLimit = memory('limitEqualsRequest');

  return (
    <WriteForm
      submit="Save the override"
      done="The override is stored. It holds on the hub now, and an agent follows it from its next pull."
      clusters={[cluster]}
      automates={newlyAutoPatched(override, { spec, clusters: [cluster] }, [cluster]).length > 0}
      edit={edit}
      onSubmit={({ version, ...write }) =>
        call('putWorkloadOverride', { path: { id }, version, body: { description, spec, ...write } })
      }
    >
      <p>An override counts before every policy. Only the workload's own annotations count before it.</p>
      <div className="fields override">
        <SelectField label="CPU mode" options={modeOptions} blank={inherited('cpu.mode')} {...cpu('mode')} />
        <SelectField label="Memory mode" options={modeOptions} blank={inherited('memory.mode')} {...memory('mode')} />
        <SelectField
          label="Profile"
          options={Profile}
          blank={inherited('profile')}
          {...bind('profile')}
          name="spec.profile"
        />
        <SelectField label="Strategy" options={Strategy} blank={inherited('apply.strategy')} {...apply('strategy')} />
        <SelectField
          label="CPU limit"
          options={['keep', 'remove', 'ratio'] as const}
          blank={inherited('cpu.limits')}
          {...cpu('limits')}
          onChange={(limits: CPUPolicy['limits']) =>
            set({ cpu: { ...spec.cpu, limits, limitRatio: limits === 'ratio' ? '2' : undefined } })
          }
        />
        {spec.cpu?.limits === 'ratio' && (
          <TextField label="CPU limit, times the request" required {...cpu('limitRatio')} />
        )}
        <SelectField
          label="Memory limit equals request"
          hint={MEMORY_LIMIT_HINT}
          options={MEMORY_LIMITS}
          blank={inherited('memory.limitEqualsRequest')}
          name={memoryLimit.name}
          value={memoryLimit.value?.toString()}
          onChange={(chosen?: string) => memoryLimit.onChange(chosen === undefined ? undefined : chosen === 'true')}
        />
        <TextField label="Least CPU" placeholder={inherited('guardrails.minCPU')} {...guardrails('minCPU')} />
        <TextField label="Least memory" placeholder={inherited('guardrails.minMemory')} {...guardrails('minMemory')} />
        <TextField label="Most CPU" placeholder={inherited('guardrails.maxCPU')} {...guardrails('maxCPU')} />
        <TextField label="Most memory" placeholder={inherited('guardrails.maxMemory')} {...guardrails('maxMemory')} />
        <NumberField
          label="Largest decrease, in percent"
          placeholder={inherited('guardrails.maxChangePercent')}
          {...guardrails('maxChangePercent')}
        />
      </div>
      <TextField label="Description" {...bind('description')} />
    </WriteForm>
  );
}

/** Binds the fields of one group of the spec. An emptied field is left out, and so inherited. */
function within<Group extends object>(
  group: Binding<Group | undefined>,
): <Key extends keyof Group & string>(key: Key) => Binding<Group[Key] | undefined> {
  return (key) => ({
    name: `spec.${group.name}.${key}`,
    value: group.value?.[key],
    onChange: (value) => group.onChange({ ...group.value, [key]: value === '' ? undefined : value } as Group),
  });
}
