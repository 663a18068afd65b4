import { Activity, useState, type ReactNode } from 'react';
import type { MetricsBinding } from '../../../../generated/models.ts';
import { clusterNameFor, LOCAL_DATASOURCE } from '../../../../modules/fleet/domain/binding.ts';
import { DEFAULT_CLUSTER_LABEL } from '../../../../platform/domain/matchers.ts';
import {
  Button,
  call,
  Card,
  clusterPath,
  FieldError,
  Form,
  LinkButton,
  Page,
  refresh,
  TextField,
  useApi,
  useDraft,
  useUrlState,
  WriteForm,
  type Write,
} from '../../../kit/index.ts';
import { useClusterNames } from '../../shared/cluster-names.ts';
import { BindingFields, tidyBinding } from './binding-fields.tsx';
import { IdentityFields, type Identity } from './identity-fields.tsx';
import { Install } from './install.tsx';
import { Readiness } from './readiness.tsx';
import { Steps } from './steps.tsx';
import { AgentTokens } from './tokens.tsx';

const STEPS = ['Identify', 'Metrics', 'Install', 'Verify'];

/** Once the cluster is registered, the address names it and the step, so the wizard survives a reload. */
export default function Wizard(): ReactNode {
  const url = useUrlState();
  const cluster = url.get('cluster');
  const [first, setFirst] = useState<{ cluster: string; token?: string }>();
  return (
    <Page title={cluster ? `Add ${cluster}` : 'Add a cluster'} crumbs={[{ label: 'Clusters', to: '/clusters' }]}>
      <div className="stack wizard">
        {cluster ? (
          <Connection cluster={cluster} token={first?.cluster === cluster ? first.token : undefined} />
        ) : (
          <Registration
            onDone={(name, token) => {
              setFirst({ cluster: name, token });
              url.set({ cluster: name });
            }}
          />
        )}
      </div>
    </Page>
  );
}

function Registration({ onDone }: { onDone: (cluster: string, token: string | undefined) => void }): ReactNode {
  const [name, setName] = useState('');
  const identity = useDraft<Identity>({ policySource: 'both' });
  const [isNamed, setNamed] = useState(false);
  const [chosen, setBinding] = useState<MetricsBinding>();
  const taken = useClusterNames();
  const usable = useApi('listDatasources').data?.items.find(({ url }) => url);
  const binding = chosen ?? { datasourceId: usable?.id ?? LOCAL_DATASOURCE, clusterLabel: DEFAULT_CLUSTER_LABEL };
  const { environment } = identity.draft;

  if (!isNamed || !environment) {
    const next = (): Promise<void> => {
      checkName(name, taken);
      setNamed(true);
      return Promise.resolve();
    };
    return (
      <>
        <Steps label="Steps" names={STEPS} done={0} />
        <Card title="Which cluster is it?">
          <Form submit="Next" refreshes={false} onSubmit={next}>
            <TextField
              label="Name"
              name="name"
              required
              autoFocus
              hint="It cannot be changed later."
              value={name}
              onChange={setName}
            />
            <IdentityFields bind={identity.bind} />
          </Form>
        </Card>
      </>
    );
  }

  const register = async ({ reason }: Write): Promise<void> => {
    const body = { ...identity.draft, name, environment, metrics: tidyBinding(name, binding), reason };
    onDone(name, (await call('createCluster', { body })).agentToken?.value);
  };
  return (
    <>
      <Steps label="Steps" names={STEPS} done={1} />
      <Card title={`Where are the metrics of ${name}?`} description="They are all that Allot needs to give advice.">
        <WriteForm
          submit="Register the cluster"
          done={`${name} is registered, and its first run has started.`}
          actions={<Button onClick={() => setNamed(false)}>Back</Button>}
          onSubmit={register}
        >
          <BindingFields cluster={name} value={binding} onChange={setBinding} />
        </WriteForm>
      </Card>
    </>
  );
}

/** The hub would say so too, but only a step later. */
function checkName(name: string, taken: string[]): void {
  if (taken.includes(name)) throw new FieldError('name', `A cluster is already registered as ${name}.`);
  if (name === 'new') throw new FieldError('name', 'Its page would have the address of this one. Choose another name.');
  const valid = clusterNameFor(name);
  if (valid === name) return;
  throw new FieldError('name', `Use up to 63 lower-case letters, digits and inner hyphens, such as ${valid}.`);
}

function Connection({ cluster, token }: { cluster: string; token: string | undefined }): ReactNode {
  const url = useUrlState();
  const isVerifying = url.get('step') === 'verify';
  const goTo = (step?: 'verify'): void => {
    url.set({ step });
    scrollTo(0, 0);
  };
  return (
    <>
      <Steps label="Steps" names={STEPS} done={isVerifying ? 3 : 2} />
      <Activity mode={isVerifying ? 'hidden' : 'visible'}>
        <AgentTokens cluster={cluster} fresh={token} />
        <Install cluster={cluster} />
      </Activity>
      {isVerifying && <Readiness cluster={cluster} />}
      <div className="row">
        {isVerifying ? (
          <>
            <LinkButton variant="primary" to={clusterPath(cluster)} onClick={() => void refresh()}>
              Finish
            </LinkButton>
            <Button onClick={() => goTo()}>Back</Button>
          </>
        ) : (
          <Button variant="primary" onClick={() => goTo('verify')}>
            Next
          </Button>
        )}
      </div>
    </>
  );
}
