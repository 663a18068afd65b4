import { useState, type ReactNode } from 'react';
import { DatasourceAuthType, DatasourceType, type Datasource } from '../../../../generated/models.ts';
import { DEFAULT_MAX_POINTS, DEFAULT_TIMEOUT } from '../../../../modules/fleet/domain/datasource.ts';
import {
  call,
  NumberField,
  SelectField,
  TextArea,
  TextField,
  useEdit,
  WriteForm,
  type Draft,
  type Write,
} from '../../../kit/index.ts';
import { Credentials, TlsFields } from './auth-fields.tsx';
import { draftOf, inputOf, type DatasourceDraft } from './draft.ts';
import { AUTH_NAMES, STORE_NAMES } from './names.ts';
import { Trial } from './trial.tsx';

const STORES = DatasourceType.map((value) => ({ value, label: STORE_NAMES[value] }));
const WAYS_IN = DatasourceAuthType.map((value) => ({ value, label: AUTH_NAMES[value] }));

/** Adds a datasource or edits the one given, and then tests it. */
export function DatasourceForm({ stored }: { stored?: Datasource }): ReactNode {
  const form = useEdit(draftOf(stored), stored?.version);
  const [saved, setSaved] = useState<Datasource>();
  if (saved) return <Trial id={saved.id} />;

  const save = async ({ reason, version }: Write): Promise<void> => {
    const body = { ...inputOf(form.draft, stored), reason };
    setSaved(
      await (stored
        ? call('updateDatasource', { path: { datasourceId: stored.id }, version, body })
        : call('createDatasource', { body })),
    );
  };
  return (
    <WriteForm
      submit="Save and test"
      done="The datasource is saved."
      staysOpen
      clusters={stored?.usedBy}
      edit={form}
      onSubmit={save}
    >
      {stored?.builtIn ? (
        <>
          <p>
            The hub's <code>--prometheus-*</code> flags set this one up. Once saved here, these two count before them.
          </p>
          <Limits form={form} />
        </>
      ) : (
        <Connection form={form} stored={stored} />
      )}
    </WriteForm>
  );
}

function Connection({ form, stored }: { form: Draft<DatasourceDraft>; stored: Datasource | undefined }): ReactNode {
  const { bind, set } = form;
  return (
    <>
      <div className="fields">
        <TextField label="Name" required placeholder="mimir-eu" codes={['already_exists']} {...bind('name')} />
        <SelectField label="Type" options={STORES} {...bind('type')} />
        <SelectField
          label="Authentication"
          options={WAYS_IN}
          {...bind('authType')}
          onChange={(authType) => set({ authType, removesClientCert: false })}
        />
      </div>
      <TextField
        label="URL"
        required
        placeholder="https://mimir.example.com/prometheus"
        hint="What comes before /api/v1/query."
        {...bind('url')}
      />
      <Credentials form={form} stored={stored} />
      <details>
        <summary>TLS</summary>
        <div className="stack">
          <TlsFields form={form} stored={stored} />
        </div>
      </details>
      <details>
        <summary>Headers and limits</summary>
        <div className="stack">
          <TextArea
            label="Headers"
            rows={2}
            placeholder="X-Scope-OrgID: platform"
            hint="One on each line. Viewers can read them, except one that is named like a key, token or secret."
            {...bind('headers')}
          />
          <Limits form={form} />
        </div>
      </details>
    </>
  );
}

function Limits({ form: { bind } }: { form: Draft<DatasourceDraft> }): ReactNode {
  return (
    <div className="fields">
      <TextField
        label="Timeout"
        placeholder={`${DEFAULT_TIMEOUT}s`}
        hint="For one query, from 100ms to 1h."
        {...bind('timeout')}
      />
      <NumberField
        label="Most points"
        placeholder={String(DEFAULT_MAX_POINTS)}
        hint="In one query. Longer reads are split."
        {...bind('maxPoints')}
      />
    </div>
  );
}
