import type { ReactNode } from 'react';
import type { AgentCapability, ClusterAdmin, ClusterInfo } from '../../../../generated/models.ts';
import { Badge, Card, Facts, Time, useApi, useCan } from '../../../kit/index.ts';
import { Install } from './install.tsx';
import { AgentBadge } from './status.tsx';
import { AgentTokens } from './tokens.tsx';

export function Agent({ cluster: { name, agent }, info }: { cluster: ClusterAdmin; info?: ClusterInfo }): ReactNode {
  const can = useCan();
  const capabilities = useApi('getClusterReadiness', { path: { cluster: name } }).data?.capabilities ?? [];
  const sync = agent.inSync ? <Badge tone="good">Current</Badge> : <Badge tone="warn">Behind the hub</Badge>;
  return (
    <>
      <Card title="Agent" actions={info && <AgentBadge status={info.agentStatus} />}>
        {agent.lastHeartbeatAt ? (
          <Facts
            facts={{
              Version: agent.agentVersion,
              'Last heard': <Time value={agent.lastHeartbeatAt} />,
              'Last pull': <Time value={agent.lastConfigPullAt} />,
              Configuration: sync,
              Permissions: capabilities.length > 0 ? <Permissions capabilities={capabilities} /> : undefined,
            }}
          />
        ) : (
          <p className="muted">None has connected. Until an admin installs one, Allot advises and changes nothing.</p>
        )}
      </Card>
      {can('listTokens') && <AgentTokens cluster={name} />}
      {can('getClusterInstall') && <Install cluster={name} />}
    </>
  );
}

function Permissions({ capabilities }: { capabilities: AgentCapability[] }): ReactNode {
  return (
    <span className="badges">
      {capabilities.map(({ name, granted, message }) => (
        <Badge key={name} tone={granted ? 'good' : 'bad'} title={message}>
          {granted ? name : `lacks ${name}`}
        </Badge>
      ))}
    </span>
  );
}
