import type { ReactNode } from 'react';
import type { Datasource } from '../../../../generated/models.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import {
  ACTIONS_COLUMN,
  Badge,
  call,
  Card,
  DeleteButton,
  DialogButton,
  Loaded,
  Notice,
  Page,
  Table,
  useApi,
  useCan,
  type Column,
} from '../../../kit/index.ts';
import { HistoryLink } from '../../identity/audit/history-link.tsx';
import { DatasourceForm } from './datasource-form.tsx';
import { AUTH_NAMES, STORE_NAMES } from './names.ts';
import { Trial } from './trial.tsx';

const COLUMNS: Column<Datasource>[] = [
  {
    title: 'Name',
    cell: ({ name, type, builtIn }) => (
      <>
        <strong className="nowrap">{name}</strong>
        <span className="sub">{builtIn ? "From the hub's flags" : STORE_NAMES[type]}</span>
      </>
    ),
  },
  {
    title: 'URL',
    cell: ({ url, headers }) => (
      <span className="anywhere">
        {url || <span className="muted">Not set</span>}
        {Object.entries(headers).map(([name, value]) => (
          <span key={name} className="sub">
            {name}: {value}
          </span>
        ))}
      </span>
    ),
  },
  {
    title: 'Authentication',
    cell: ({ auth }) => (
      <>
        {AUTH_NAMES[auth.type]} {auth.insecureSkipVerify && <Badge tone="warn">Certificate not checked</Badge>}
        <span className="sub">{auth.username ?? auth.sigv4?.region}</span>
      </>
    ),
  },
  { title: 'Timeout', cell: ({ timeout }) => timeout },
  { title: 'Clusters', cell: ({ usedBy }) => listSome(usedBy, 3) || <span className="muted">none</span> },
];

export default function Datasources(): ReactNode {
  const mayEdit = useCan()('updateDatasource');
  const read = useApi('listDatasources');
  return (
    <Page
      title="Datasources"
      description="The stores that usage is read from. Each cluster is bound to one."
      actions={
        <>
          <HistoryLink types={['datasource']} />
          {mayEdit && (
            <DialogButton wide variant="primary" label="Add a datasource">
              <DatasourceForm />
            </DialogButton>
          )}
        </>
      }
    >
      {read.data?.items.every(({ url }) => !url) && (
        <Notice>
          There is no store to read from yet. {mayEdit ? 'Add' : 'An admin can add'} one that speaks Prometheus's query
          API, or start the hub with <code>--prometheus-url</code>.
        </Notice>
      )}
      <Card>
        <Loaded read={read}>
          {({ items }) => (
            <Table
              label="Datasources"
              rows={items}
              rowKey={({ id }) => id}
              columns={[
                ...COLUMNS,
                mayEdit && { ...ACTIONS_COLUMN, cell: (row) => row.url && <Actions datasource={row} /> },
              ]}
            />
          )}
        </Loaded>
      </Card>
    </Page>
  );
}

function Actions({ datasource }: { datasource: Datasource }): ReactNode {
  const { id, name, builtIn, usedBy } = datasource;
  return (
    <div className="row">
      {!builtIn && (
        <DeleteButton
          what={name}
          done="The datasource is deleted."
          obstacle={usedBy.length > 0 ? `Bind ${listSome(usedBy)} to another datasource first.` : undefined}
          version={datasource.version}
          onSubmit={({ version, reason }) =>
            call('deleteDatasource', { path: { datasourceId: id }, version, body: { reason } })
          }
        >
          No cluster reads from it. The store itself is not touched.
        </DeleteButton>
      )}
      <DialogButton small wide label="Test" title={`Test ${name}`}>
        <Trial id={id} />
      </DialogButton>
      <DialogButton small wide label="Edit" title={`Edit ${name}`}>
        <DatasourceForm stored={datasource} />
      </DialogButton>
    </div>
  );
}
