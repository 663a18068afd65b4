import type { ReactNode } from 'react';
import { Badge, Card, Code, Facts, Loaded, useApi } from '../../../kit/index.ts';
import { USER_RIGHTS } from './roles.ts';

const MAPPINGS = '--oidc-role-mapping sre=admin\n--oidc-role-mapping shop-devs=operator:cart,payments';

export function SignIn(): ReactNode {
  const providers = useApi('getAuthProviders');
  return (
    <div className="columns">
      <Card title="Ways to sign in" description="The hub's flags set these.">
        <Loaded read={providers}>
          {({ local, oidc }) => (
            <Facts
              facts={{
                Password: local ? <Badge tone="good">On</Badge> : <Badge>Only for the user admin</Badge>,
                'Identity provider': oidc ? (
                  <>
                    <Badge tone="good">On</Badge> {oidc.name}
                  </>
                ) : (
                  <>
                    <Badge>Off</Badge> Set <code>--oidc-issuer</code> and <code>--oidc-client-id</code>.
                  </>
                ),
              }}
            />
          )}
        </Loaded>
        <p>
          A user of the identity provider is created by signing in. Flags map its groups to roles, on the fleet or on
          teams.
        </p>
        <Code label="For example" text={MAPPINGS} />
      </Card>
      <Card title="Roles">
        <Facts facts={USER_RIGHTS} />
        <p>A role on a team holds for that team's workloads. A user with no role on the fleet sees only those.</p>
      </Card>
    </div>
  );
}
