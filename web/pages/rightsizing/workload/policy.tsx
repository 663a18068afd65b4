import type { ReactNode } from 'react';
import { Link } from 'react-router';
import {
  ResourceName,
  type EffectivePolicy,
  type PolicyLayer,
  type WorkloadDetail,
} from '../../../../generated/models.ts';
import { RESOURCE_TITLES } from '../../../../modules/rightsizing/domain/explaining/amounts.ts';
import { layerName, MODES } from '../../../../modules/rightsizing/domain/explaining/policy.ts';
import { describeUnknownCriteria } from '../../../../modules/rightsizing/domain/explaining/status.ts';
import {
  Badge,
  call,
  Card,
  DialogButton,
  Loaded,
  Notice,
  policyPath,
  Table,
  useApi,
  useCan,
  WriteForm,
} from '../../../kit/index.ts';

export function Policy({ workload }: { workload: WorkloadDetail }): ReactNode {
  return (
    <Loaded read={useApi('getEffectivePolicy', { path: { id: workload.id } })}>
      {(policy) => (
        <>
          {policy.warnings?.map((warning) => (
            <Notice key={warning} tone="warn">
              {warning}
            </Notice>
          ))}
          <div className="columns effective-policy">
            <Card title="Effective policy" description="Each field, and the layer that set it.">
              <Table
                label="Effective policy"
                rows={policy.fields}
                rowKey={({ path }) => path}
                columns={[
                  { title: 'Field', cell: ({ path }) => <span className="mono">{path}</span> },
                  { title: 'Value', cell: ({ value }) => <span className="mono">{value}</span> },
                  {
                    title: 'Set by',
                    cell: (field) =>
                      field.source === 'built-in' ? (
                        <span className="muted nowrap">built in</span>
                      ) : (
                        <Badge tone="info">{nameOf(field)}</Badge>
                      ),
                  },
                ]}
              />
            </Card>
            <div className="stack">
              <Modes policy={policy} />
              <Layers workload={workload} layers={policy.layers} />
            </div>
          </div>
        </>
      )}
    </Loaded>
  );
}

function Modes({ policy }: { policy: EffectivePolicy }): ReactNode {
  const { modes, agentModes = modes } = policy;
  const unknown = describeUnknownCriteria(policy);
  return (
    <Card title="Modes">
      {ResourceName.map((resource) => (
        <p key={resource}>
          {RESOURCE_TITLES[resource]} is in <strong>{modes[resource]}</strong>: {MODES[modes[resource]]}.
          {agentModes[resource] !== modes[resource] && ` The agent last reported ${agentModes[resource]}.`}
        </p>
      ))}
      {unknown && <p className="muted">{unknown}</p>}
    </Card>
  );
}

function Layers({ workload, layers }: { workload: WorkloadDetail; layers: PolicyLayer[] }): ReactNode {
  const can = useCan();
  const { id, name, cluster, team, override } = workload;
  const removal = override && can('deleteWorkloadOverride', team) && (
    <DialogButton small label="Remove the override" title={`Remove the override of ${name}`}>
      <WriteForm
        submit="Remove"
        variant="danger"
        done="The override is removed."
        clusters={[cluster]}
        version={override.version}
        onSubmit={({ reason, version }) => call('deleteWorkloadOverride', { path: { id }, version, body: { reason } })}
      >
        <p>The workload follows the layers below again. If they say auto-patch, the agent starts to change it.</p>
      </WriteForm>
    </DialogButton>
  );
  return (
    <Card title="Layers" description="The first that sets a field decides it." actions={removal}>
      <ol className="reasoning">
        {layers.toReversed().map((layer) => (
          <li key={`${layer.source}/${layer.origin ?? ''}/${layer.name ?? ''}`}>
            {layer.source === 'policy' && layer.policyId && can('getPolicy') ? (
              <Link to={policyPath(layer.policyId)}>{nameOf(layer)}</Link>
            ) : (
              nameOf(layer)
            )}{' '}
            {layer.origin === 'git' && <Badge>from Git</Badge>}{' '}
            {!layer.applied && <Badge tone="warn">passed over</Badge>}
            <span className="sub">{layer.source === 'workload-override' ? override?.description : layer.note}</span>
          </li>
        ))}
      </ol>
    </Card>
  );
}

/** The hub makes up the names of defaults and overrides, so they would tell nothing. */
function nameOf({ source, name }: Pick<PolicyLayer, 'source' | 'name'>): string {
  return layerName({ source, name: source === 'policy' || source === 'annotation' ? name : undefined });
}
