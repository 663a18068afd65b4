import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { UNASSIGNED } from '../../../modules/identity/domain/ownership.ts';
import {
  call,
  DateTimeField,
  DialogButton,
  Empty,
  Loaded,
  SelectField,
  TextField,
  useApi,
  useDraft,
  useIsAdmin,
  useMe,
  WriteForm,
  type Write,
} from '../../kit/index.ts';
import { tenantPath } from './cells.tsx';
import { TenantQuotaFields } from './quota-fields.tsx';

const FIRST_QUOTA = { cpu: '4', memory: '8Gi', storage: '20Gi' };

/** The contract lets every session ask, and the hub then wants an operator of the team. */
function useOperatedTeams(): string[] | 'all' {
  const { role, scope, user, teamRoles = [] } = useMe();
  if (role === 'admin' || (scope !== 'teams' && user?.role === 'operator')) return 'all';
  return teamRoles.filter((binding) => binding.role === 'operator').map(({ team }) => team);
}

export function CreateButton(): ReactNode {
  const teams = useOperatedTeams();
  if (teams.length === 0) return null;
  return (
    <DialogButton variant="primary" label="Create a tenant">
      <Choices teams={teams} />
    </DialogButton>
  );
}

function Choices({ teams }: { teams: string[] | 'all' }): ReactNode {
  const clusters = useApi('listTenantClusters');
  const all = useApi('listTeams', {}, { enabled: teams === 'all' }).data?.items.map(({ id }) => id) ?? [];
  return (
    <Loaded read={clusters}>
      {({ items }) =>
        items.length > 0 ? (
          <CreateForm clusters={items.map(({ name }) => name)} teams={teams === 'all' ? [...all, UNASSIGNED] : teams} />
        ) : (
          <Empty title="No cluster hosts tenants yet">
            An admin turns on the tenant controller in a cluster’s agent. The cluster is offered here once it reports.
          </Empty>
        )
      }
    </Loaded>
  );
}

function CreateForm({ clusters, teams }: { clusters: string[]; teams: string[] }): ReactNode {
  const [navigate, isAdmin, { user }] = [useNavigate(), useIsAdmin(), useMe()];
  const quota = useDraft(FIRST_QUOTA);
  const { draft, bind } = useDraft({
    name: '',
    displayName: '',
    owner: user?.username ?? '',
    cluster: onlyOne(clusters),
    team: onlyOne(teams.filter((team) => team !== UNASSIGNED)),
    expiresAt: undefined as string | undefined,
  });
  const create = async ({ reason }: Write): Promise<void> => {
    const { name, cluster = '', ...spec } = draft;
    const body = { metadata: { name }, spec: { ...spec, resources: quota.draft }, reason };
    await navigate(tenantPath(await call('createTenant', { path: { cluster }, body })));
  };
  return (
    <WriteForm submit="Create" clusters={draft.cluster ? [draft.cluster] : []} onSubmit={create}>
      <div className="fields">
        <TextField label="Name" required codes={['already_exists']} {...bind('name')} name="metadata.name" />
        <TextField label="Display name" placeholder="Optional" {...bind('displayName')} name="spec.displayName" />
        <SelectField
          label="Cluster"
          required
          blank="Choose a cluster"
          options={clusters}
          codes={['too_many_tenants']}
          {...bind('cluster')}
        />
        <SelectField label="Team" required blank="Choose a team" options={teams} {...bind('team')} name="spec.team" />
      </div>
      <TenantQuotaFields form={quota} />
      <div className="fields">
        <DateTimeField
          label="Expires"
          hint="It is then deleted with its data. Empty for as long as is allowed."
          {...bind('expiresAt')}
          name="spec.expiresAt"
        />
        {isAdmin && <TextField label="Owner" required hint="A username." {...bind('owner')} name="spec.owner" />}
      </div>
    </WriteForm>
  );
}

function onlyOne(choices: string[]): string | undefined {
  return choices.length === 1 ? choices[0] : undefined;
}
