import type { ReactNode } from 'react';
import {
  SizingStrategy,
  type RecommenderProfileSettings,
  type RecommenderSettings,
  type RecommenderSettingsDoc,
} from '../../../../generated/models.ts';
import { DEFAULT_STRATEGY } from '../../../../modules/rightsizing/domain/sizing/profiles.ts';
import { messageOf } from '../../../../platform/domain/text.ts';
import {
  call,
  FieldError,
  NumberField,
  SelectField,
  TextField,
  useEdit,
  WriteForm,
  type Binding,
  type Editing,
} from '../../../kit/index.ts';
import { toPercent, toShare } from './units.ts';

type Share = 'cpuPercentile' | 'cpuHeadroom' | 'memoryPercentile' | 'memoryBuffer';

const STRATEGIES: Record<SizingStrategy, string> = {
  percentile: 'Adds the margins below as they are.',
  adaptive: 'Follows recent usage and growth, and gives small containers a wider margin than large ones.',
};
const PERCENTILE = { required: true, min: 0.1, max: 100 };
const MARGIN = { required: true, min: 0, max: 1000 };
const HOURS = 'In h, m and s. A week is 168h.';

export function ScheduleForm({ doc }: { doc: RecommenderSettingsDoc }): ReactNode {
  const { interval, retention } = doc.value;
  const edit = useEdit({ interval, retention }, doc.version, { shown: doc.value });
  const { draft, bind } = edit;
  return (
    <SettingsForm doc={doc} edit={edit} change={draft}>
      <TextField label="Interval" required hint="From 1m to 168h." {...bind('interval')} name="value.interval" />
      <TextField label="Retention" required hint={HOURS} {...bind('retention')} name="value.retention" />
    </SettingsForm>
  );
}

export function ProfileForm({
  doc,
  profile,
}: {
  doc: RecommenderSettingsDoc;
  profile: RecommenderProfileSettings;
}): ReactNode {
  const edit = useEdit(profile, doc.version, { shown: doc.value });
  const { draft, set } = edit;
  const index = doc.value.profiles.findIndex(({ name }) => name === profile.name);
  const bind = <Key extends keyof typeof draft>(key: Key): Binding<(typeof draft)[Key]> => ({
    name: `value.profiles.${index}.${key}`,
    value: draft[key],
    onChange: (value) => set({ [key]: value }),
  });
  // An emptied one is NaN, and `required` keeps that from being sent.
  const inPercent = (key: Share): Binding<number | undefined> => ({
    name: bind(key).name,
    value: Number.isNaN(draft[key]) ? undefined : toPercent(draft[key]),
    onChange: (percent) => set({ [key]: toShare(percent ?? NaN) }),
  });
  const { strategy = DEFAULT_STRATEGY } = draft;
  const entered = { ...draft, memoryPeakWindow: draft.memoryPeakWindow || undefined };

  return (
    <SettingsForm doc={doc} edit={edit} change={{ profiles: doc.value.profiles.with(index, entered) }}>
      <SelectField
        label="Strategy"
        options={SizingStrategy}
        hint={STRATEGIES[strategy]}
        {...bind('strategy')}
        value={strategy}
      />
      <div className="fields">
        <TextField label="History" required hint={HOURS} {...bind('window')} />
        <TextField
          label="Memory peak window"
          placeholder="All of the history"
          hint="Memory stays above its peak in it."
          {...bind('memoryPeakWindow')}
        />
        <NumberField label="CPU percentile" {...PERCENTILE} {...inPercent('cpuPercentile')} />
        <NumberField label="CPU margin, in percent" {...MARGIN} {...inPercent('cpuHeadroom')} />
        <NumberField label="Memory percentile" {...PERCENTILE} {...inPercent('memoryPercentile')} />
        <NumberField label="Memory margin, in percent" {...MARGIN} {...inPercent('memoryBuffer')} />
      </div>
    </SettingsForm>
  );
}

interface Props {
  doc: RecommenderSettingsDoc;
  edit: Editing;
  change: Partial<RecommenderSettings>;
  children: ReactNode;
}

function SettingsForm({ doc, edit, change, children }: Props): ReactNode {
  const value = { ...doc.value, ...change };
  return (
    <WriteForm
      submit="Save"
      done="Saved. Every cluster is sized again."
      clusters="all"
      edit={edit}
      onSubmit={({ reason, version }) =>
        call('putRecommenderSettings', { version, body: { value, reason } }).catch((error: unknown) => {
          throw atItsField(error, value);
        })
      }
    >
      {children}
      <p className="muted">Saving sizes every cluster again. Workloads on auto-patch then move to the new values.</p>
    </WriteForm>
  );
}

/** The hub names a profile's field in words, as in "The window of dev must ...", and not by its path. */
function atItsField(error: unknown, { profiles }: RecommenderSettings): unknown {
  const [, field, profile, rule] = /^The (\w+) of (\S+) (must .*)/.exec(messageOf(error)) ?? [];
  const index = profiles.findIndex(({ name }) => name === profile);
  return field && rule && index >= 0 ? new FieldError(`value.profiles.${index}.${field}`, `It ${rule}`) : error;
}
