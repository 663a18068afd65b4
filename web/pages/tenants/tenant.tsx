import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import type { Tenant } from '../../../generated/models.ts';
import { teamOf } from '../../../modules/tenants/domain/rights.ts';
import { Card, Code, Empty, Facts, hasCode, LinkButton, Loaded, Page, Time, useApi } from '../../kit/index.ts';
import { AdoptButton, DeleteButton, ExtendButton, KubeconfigButton, ProtectButton, SleepButton } from './actions.tsx';
import { Expiry, Phase } from './cells.tsx';
import { Progress } from './progress.tsx';
import './tenants.css';
import { Usage } from './usage.tsx';

const CRUMBS = [{ label: 'Tenants', to: '/tenants' }];

export default function TenantPage(): ReactNode {
  const { cluster = '', name = '' } = useParams();
  const read = useApi('getTenant', { path: { cluster, name } }, { everySeconds: 2 });
  if (hasCode(read.error, 'not_found')) {
    return (
      <Page title={name} crumbs={CRUMBS}>
        <Card>
          <Empty title="No such tenant" action={<LinkButton to="/tenants">See the tenants</LinkButton>}>
            It has been deleted, or it is neither yours nor one of your teams’.
          </Empty>
        </Card>
      </Page>
    );
  }
  const tenant = read.data;
  return (
    <Page
      title={name}
      crumbs={CRUMBS}
      description={tenant?.spec.displayName}
      badges={tenant && <Phase tenant={tenant} />}
      actions={tenant && <Actions tenant={tenant} />}
    >
      <Loaded read={read}>
        {(loaded) => (
          <>
            <Progress tenant={loaded} />
            <Usage tenant={loaded} />
            <About tenant={loaded} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Actions({ tenant }: { tenant: Tenant }): ReactNode {
  return (
    <>
      <AdoptButton tenant={tenant} />
      <ExtendButton tenant={tenant} />
      <SleepButton tenant={tenant} />
      <ProtectButton tenant={tenant} />
      <DeleteButton tenant={tenant} />
      <KubeconfigButton tenant={tenant} />
    </>
  );
}

function About({ tenant }: { tenant: Tenant }): ReactNode {
  const { cluster, metadata, spec, status, sync, mayUse } = tenant;
  const commands = [
    `allot tenant kubeconfig ${metadata.name} --cluster ${cluster} --merge`,
    `kubectl --context allot.${cluster}.${metadata.name} get namespaces`,
  ];
  return (
    <div className="columns">
      <Card title="About">
        <Facts
          facts={{
            Expires: <Expiry tenant={tenant} />,
            Team: teamOf(spec),
            Owner: spec.owner,
            Cluster: cluster,
            'Host namespace': status.namespace,
            'API server': status.apiServerUrl,
            'Apps domain': status.appsDomain,
            Created: <Time value={metadata.creationTimestamp} />,
            'Last report': <Time value={sync.reportedAt} />,
          }}
        />
      </Card>
      {mayUse && status.phase === 'Ready' && (
        <Card
          title="Connect"
          description="The kubeconfig is the tenant’s admin credential. The audit log notes each download."
        >
          <Code label="Add it to your own kubeconfig" text={commands.join('\n')} />
        </Card>
      )}
    </div>
  );
}
