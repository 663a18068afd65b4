import { Suspense, use, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { Team, TeamCounts, TeamList } from '../../../../generated/models.ts';
import { UNASSIGNED } from '../../../../modules/identity/domain/ownership.ts';
import { splitIn } from '../../../../modules/rightsizing/domain/sizing/split.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import {
  ACTIONS_COLUMN,
  call,
  Card,
  DeleteButton,
  DialogButton,
  format,
  Labels,
  Loaded,
  Notice,
  Page,
  Table,
  useApi,
  useCan,
  withQuery,
} from '../../../kit/index.ts';
import { Modules, type TeamColumn } from '../../module.ts';
import { Saving } from '../../shared/cells.tsx';
import { HistoryLink } from '../audit/history-link.tsx';
import { TeamForm } from './team-form.tsx';
import './teams.css';

interface Row extends TeamCounts {
  id: string;
  name: string;
  /** Undefined in the row of what no team owns. */
  team?: Team;
}

export default function Teams(): ReactNode {
  const mayEdit = useCan()('createTeam');
  const teams = useApi('listTeams');
  return (
    <Page
      title="Teams"
      description="A team owns workloads and tenants. Savings are totalled by team, and a user can be limited to some."
      actions={
        <>
          <HistoryLink types={['team', 'tenant-budget']} />
          {mayEdit && teams.data && (
            <DialogButton variant="primary" label="Add a team">
              <TeamForm ownerLabel={teams.data.ownerLabel} />
            </DialogButton>
          )}
        </>
      }
    >
      <Loaded read={teams}>
        {(list) => (
          <>
            {list.items.length === 0 && (
              <Notice>
                There are no teams yet. {mayEdit ? 'Add one' : 'An admin can add one'}, and name the namespaces that it
                owns.
              </Notice>
            )}
            <TeamTable list={list} mayEdit={mayEdit} />
            <Card title="Who owns a workload" description="The first rule that gives a team wins.">
              <ol>
                <li>
                  The workload's own label <code>{list.ownerLabel}</code>.
                </li>
                <li>That label on its namespace.</li>
                <li>The first team, by id, whose namespace rule matches.</li>
              </ol>
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function TeamTable({
  list: { items, unassigned, ownerLabel },
  mayEdit,
}: {
  list: TeamList;
  mayEdit: boolean;
}): ReactNode {
  const added = use(Modules).flatMap(({ teamColumn }) => teamColumn ?? []);
  const rows: Row[] = [
    ...items.map((team) => ({ ...team, name: team.displayName, team })),
    ...(unassigned ? [{ ...unassigned, id: UNASSIGNED, name: 'Unassigned' }] : []),
  ];
  return (
    <Card>
      {added.map(({ title, Notice: Above }) => (
        <Suspense key={title}>
          <Above />
        </Suspense>
      ))}
      <Table
        label="Teams"
        rows={rows}
        rowKey={({ id }) => id}
        columns={[
          {
            title: 'Team',
            sortBy: ({ name }) => name,
            cell: ({ name, team }) => (
              <>
                <strong>{name}</strong>
                <span className="sub">{team?.description}</span>
              </>
            ),
          },
          {
            title: 'Owns',
            cell: ({ team }) =>
              team ? (
                <Rules team={team} ownerLabel={ownerLabel} />
              ) : (
                <span className="muted">What no rule matches</span>
              ),
          },
          {
            title: 'Workloads',
            align: 'right',
            sortBy: ({ workloads }) => workloads,
            cell: ({ id, workloads }) => (
              <Link to={withQuery('/opportunities', { team: id })}>{format.number(workloads)}</Link>
            ),
          },
          {
            title: 'Savings/mo',
            align: 'right',
            sortBy: (row) => splitIn(row).savings.total,
            cell: (row) => <Saving of={row} />,
          },
          ...added.map(({ title, Cell }) => ({
            title,
            cell: ({ id }: Row) => (
              <Suspense>
                <Cell team={id} />
              </Suspense>
            ),
          })),
          mayEdit && { ...ACTIONS_COLUMN, cell: (row) => <Actions row={row} added={added} ownerLabel={ownerLabel} /> },
        ]}
      />
    </Card>
  );
}

function Rules({ team, ownerLabel }: { team: Team; ownerLabel: string }): ReactNode {
  const { id, namespaces, namespaceLabels, clusters, ownerValues } = team;
  const hasLabels = Object.keys(namespaceLabels).length > 0;
  const byLabel = `${ownerLabel}=${listSome([id, ...ownerValues])}`;
  if (namespaces.length === 0 && !hasLabels) return `Only the label ${byLabel}`;
  return (
    <>
      {listSome(namespaces) || 'Any namespace'}
      {hasLabels && (
        <>
          {' '}
          with <Labels labels={namespaceLabels} />
        </>
      )}
      {clusters.length > 0 && ` in ${listSome(clusters)}`}
      <span className="sub">and the label {byLabel}</span>
    </>
  );
}

function Actions({
  row: { id, name, team },
  added,
  ownerLabel,
}: {
  row: Row;
  added: TeamColumn[];
  ownerLabel: string;
}): ReactNode {
  return (
    <div className="row team-actions">
      {team && (
        <>
          <DeleteButton
            what={name}
            done="The team is deleted."
            version={team.version}
            onSubmit={({ version, reason }) => call('deleteTeam', { path: { teamId: id }, version, body: { reason } })}
          >
            Users lose their roles on it, and its budget is removed. What it owns (
            {format.count(team.workloads, 'workload')}) goes to the next rule that matches.
          </DeleteButton>
          <DialogButton small label="Edit" title={`Edit ${name}`}>
            <TeamForm team={team} ownerLabel={ownerLabel} />
          </DialogButton>
        </>
      )}
      {added.map(({ title, Action }) => (
        <Suspense key={title}>
          <Action team={id} name={name} />
        </Suspense>
      ))}
    </div>
  );
}
