// Each button is there only for those who may, and while it makes sense.
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { Tenant, TenantResources, TenantSpecInput } from '../../../generated/models.ts';
import { DAY, formatTime, parseTime } from '../../../platform/domain/time.ts';
import {
  ActionButton,
  Button,
  call,
  callForText,
  DateTimeField,
  DialogButton,
  download,
  FieldError,
  format,
  TextField,
  useCan,
  useDraft,
  useEdit,
  type Editing,
  useNow,
  WriteForm,
  type Write,
} from '../../kit/index.ts';
import { pathOf } from './cells.tsx';
import { quotaOf, TenantQuotaFields } from './quota-fields.tsx';

interface Props {
  tenant: Tenant;
}

const EXTENSIONS = [1, 7, 30];

export function KubeconfigButton({ tenant, small }: Props & { small?: boolean }): ReactNode {
  if (!tenant.mayUse || tenant.status.phase !== 'Ready') return null;
  const { cluster, name } = pathOf(tenant);
  const save = async (): Promise<void> =>
    download(`${cluster}.${name}.kubeconfig`, [await callForText('getTenantKubeconfig', { path: { cluster, name } })]);
  return (
    <ActionButton
      small={small}
      variant={small ? 'plain' : 'primary'}
      aria-label={small ? `Kubeconfig of ${name}` : undefined}
      refreshes={false}
      action={save}
    >
      {small ? 'Kubeconfig' : 'Download kubeconfig'}
    </ActionButton>
  );
}

export function SleepButton({ tenant }: Props): ReactNode {
  if (!tenant.mayChange) return null;
  const { name } = tenant.metadata;
  return tenant.spec.sleep ? (
    <DialogButton label="Wake" title={`Wake ${name}`}>
      <ChangeForm tenant={tenant} submit="Wake" spec={{ sleep: false }}>
        <p>Its control plane and its pods start again.</p>
      </ChangeForm>
    </DialogButton>
  ) : (
    <DialogButton label="Sleep" title={`Put ${name} to sleep`}>
      <ChangeForm tenant={tenant} submit="Sleep" spec={{ sleep: true }}>
        <p>Its control plane and its pods stop, and its data stays. It still expires, and counts against the budget.</p>
      </ChangeForm>
    </DialogButton>
  );
}

export function ProtectButton({ tenant }: Props): ReactNode {
  if (!tenant.mayChange) return null;
  const deletionProtection = !tenant.spec.deletionProtection;
  const verb = deletionProtection ? 'Protect' : 'Unprotect';
  return (
    <DialogButton label={verb} title={`${verb} ${tenant.metadata.name}`}>
      <ChangeForm tenant={tenant} submit={verb} spec={{ deletionProtection }}>
        <p>While it is protected, a tenant cannot be deleted and does not expire.</p>
      </ChangeForm>
    </DialogButton>
  );
}

/** `suggested` fills the form, in place of the present quota. */
export function ResizeButton({ tenant, suggested }: Props & { suggested?: TenantResources }): ReactNode {
  if (!tenant.mayChange) return null;
  return (
    <DialogButton small label={suggested ? 'Follow the advice' : 'Resize'} title={`Resize ${tenant.metadata.name}`}>
      <ResizeForm tenant={tenant} resources={{ ...tenant.spec.resources, ...suggested }} />
    </DialogButton>
  );
}

function ResizeForm({ tenant, resources }: Props & { resources: TenantResources }): ReactNode {
  const quota = useEdit(quotaOf(tenant.spec.resources), tenant.version, { start: quotaOf(resources) });
  return (
    <ChangeForm tenant={tenant} edit={quota} submit="Resize" spec={{ resources: quota.draft }}>
      <TenantQuotaFields form={quota} />
    </ChangeForm>
  );
}

export function ExtendButton({ tenant }: Props): ReactNode {
  if (!tenant.mayChange) return null;
  const verb = tenant.spec.expiresAt ? 'Extend' : 'Set an expiry';
  return (
    <DialogButton label={verb} title={`When ${tenant.metadata.name} expires`}>
      <ExtendForm tenant={tenant} />
    </DialogButton>
  );
}

function ExtendForm({ tenant }: Props): ReactNode {
  const { expiresAt } = tenant.spec;
  const from = Math.max(useNow(), expiresAt ? parseTime(expiresAt) : 0);
  const after = (days: number): string => formatTime(Math.floor(from + days * DAY));
  const edit = useEdit({ expiresAt }, tenant.version, { start: { expiresAt: after(7) } });
  const { draft, bind, set } = edit;
  return (
    <ChangeForm tenant={tenant} edit={edit} submit="Save" spec={{ expiresAt: draft.expiresAt ?? null }}>
      <DateTimeField
        label="Expires"
        hint={`It is then deleted with its data. Until now: ${expiresAt ? format.dateTime(parseTime(expiresAt)) : 'never'}.`}
        {...bind('expiresAt')}
        name="spec.expiresAt"
      />
      <div className="row">
        {EXTENSIONS.map((days) => (
          <Button key={days} small onClick={() => set({ expiresAt: after(days) })}>
            +{format.count(days, 'day')}
          </Button>
        ))}
        <Button small onClick={() => set({ expiresAt: undefined })}>
          Never
        </Button>
      </div>
    </ChangeForm>
  );
}

function ChangeForm(
  props: Props & { edit?: Editing; submit: string; spec: TenantSpecInput; children: ReactNode },
): ReactNode {
  const { tenant, edit, submit, spec, children } = props;
  return (
    <WriteForm
      submit={submit}
      done="The change is on its way to the cluster."
      clusters={[tenant.cluster]}
      edit={edit}
      version={tenant.version}
      onSubmit={({ reason, version }) =>
        call('updateTenant', { path: pathOf(tenant), version, body: { spec, reason } })
      }
    >
      {children}
    </WriteForm>
  );
}

export function AdoptButton({ tenant }: Props): ReactNode {
  if (!useCan()('adoptTenant') || tenant.managedBy !== 'nobody') return null;
  return (
    <DialogButton label="Adopt" title={`Adopt ${tenant.metadata.name}`}>
      <WriteForm
        submit="Adopt"
        done="The hub manages the tenant again."
        clusters={[tenant.cluster]}
        onSubmit={({ reason }) => call('adoptTenant', { path: pathOf(tenant), body: { reason } })}
      >
        <p>The hub manages it again, as it stands in the cluster.</p>
      </WriteForm>
    </DialogButton>
  );
}

export function DeleteButton({ tenant }: Props): ReactNode {
  if (!tenant.mayChange || tenant.spec.deletionProtection) return null;
  return (
    <DialogButton label="Delete" title={`Delete ${tenant.metadata.name}`}>
      <DeleteForm tenant={tenant} />
    </DialogButton>
  );
}

function DeleteForm({ tenant }: Props): ReactNode {
  const navigate = useNavigate();
  const { draft, bind } = useDraft({ name: '' });
  const { name } = tenant.metadata;
  const remove = async ({ reason, version }: Write): Promise<void> => {
    if (draft.name.trim() !== name) throw new FieldError('name', `Type ${name} exactly.`);
    await call('deleteTenant', { path: pathOf(tenant), version, body: { reason } });
    await navigate('/tenants');
  };
  return (
    <WriteForm
      submit="Delete"
      variant="danger"
      done={`${name} is being deleted.`}
      clusters={[tenant.cluster]}
      version={tenant.version}
      onSubmit={remove}
    >
      <p>Everything in the tenant is deleted, also its volumes. This cannot be undone.</p>
      <TextField label="The tenant’s name" required placeholder={name} {...bind('name')} />
    </WriteForm>
  );
}
