import type { ReactNode } from 'react';
import { Environment, type ClusterCreate, type ClusterPolicySource } from '../../../../generated/models.ts';
import { SelectField, TextField, type Draft } from '../../../kit/index.ts';

export type Identity = Partial<Omit<ClusterCreate, 'name' | 'metrics' | 'createAgentToken' | 'reason'>>;

export const POLICY_SOURCES: Record<ClusterPolicySource, string> = {
  both: 'The hub and Git',
  hub: 'The hub',
  git: 'Git only',
};

const SOURCE_OPTIONS = (['both', 'hub', 'git'] as const).map((value) => ({ value, label: POLICY_SOURCES[value] }));

export function IdentityFields({ bind }: Pick<Draft<Identity>, 'bind'>): ReactNode {
  return (
    <>
      <TextField label="Description" maxLength={1024} {...bind('description')} />
      <div className="fields">
        <SelectField
          label="Environment"
          required
          options={Environment}
          blank="Choose one"
          hint="A change that reaches a prod cluster asks for its name."
          {...bind('environment')}
        />
        <SelectField
          label="Policies come from"
          options={SOURCE_OPTIONS}
          hint="With Git only, the hub sends it no policy, default or override."
          {...bind('policySource')}
        />
      </div>
      <div className="fields">
        <TextField label="Owner" maxLength={128} {...bind('owner')} />
        <TextField label="Provider" maxLength={64} {...bind('provider')} />
        <TextField label="Region" maxLength={64} {...bind('region')} />
      </div>
    </>
  );
}
