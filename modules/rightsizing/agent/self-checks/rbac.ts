// The rbac.* checks. A remedy grants roles of their own, so that nothing that is installed has to be edited.
import { stringify } from 'yaml';
import type { KubeClient } from '../../../../platform/adapters/kubernetes/client.ts';
import { actionsOf, deniedOf, type Action, type Permissions, type Rule } from '../../../../platform/agent/needs.ts';
import { groupBy } from '../../../../platform/domain/collections.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import { advice, pass, problem, type Remedy } from '../../../fleet/domain/readiness/finding.ts';
import type { Finding, SelfCheckInput } from './finding.ts';
import { CAPABILITIES, type Capability } from './permissions.ts';

export async function checkAccess(input: SelfCheckInput, name: Capability): Promise<Finding> {
  const permissions = CAPABILITIES[name];
  const own = input.namespace ? actionsOf(permissions.own ?? [], input.namespace) : [];
  const actions = [...actionsOf(permissions.cluster), ...own];
  const denied = await deniedOf(input.client, actions);

  const finding = await findingOf(input, name, denied);
  const missing = denied.length > 0 ? rulesFor(denied).map((rule) => JSON.stringify(rule)) : undefined;
  return { ...finding, capability: { name, granted: denied.length === 0, missing, message: finding.message } };
}

async function findingOf(input: SelfCheckInput, name: Capability, denied: Action[]): Promise<Finding> {
  const { purpose, changesWorkloads } = CAPABILITIES[name];
  // Whatever RBAC allows, the hub must not take this cluster to be ready for automation.
  if (input.readOnly && changesWorkloads) {
    const remedy = advice('To let it apply recommendations, start the agent without --read-only.');
    return problem(`The agent is read-only, so it does not ${purpose}.`, remedy);
  }
  if (denied.length === 0) return pass(`The agent may ${purpose}.`);
  const lacking = listSome(denied.map(({ verb, resource }) => `${verb} ${resource}`));
  return problem(`To ${purpose}, the agent also needs: ${lacking}.`, await grant(input, name, CAPABILITIES[name]));
}

function rulesFor(actions: readonly Action[]): Rule[] {
  const byObject = groupBy(actions, ({ group, resource, name = '' }) => `${group} ${resource} ${name}`);
  return [...byObject.values()].flatMap((same) =>
    same.slice(0, 1).map(({ group, resource, name }): Rule => ({
      apiGroups: [group],
      resources: [resource],
      verbs: same.map(({ verb }) => verb),
      resourceNames: name === undefined ? undefined : [name],
    })),
  );
}

const RBAC = 'rbac.authorization.k8s.io';
const SERVICE_ACCOUNT = /^system:serviceaccount:([^:]+):([^:]+)$/;

/** It grants all of the permissions, and not only the missing ones, so that a later one never undoes an earlier. */
export async function grant(
  { client, namespace }: SelfCheckInput,
  suffix: string,
  { cluster, own }: Permissions,
): Promise<Remedy> {
  const subject = await ownSubject(client);
  if (!subject) return advice('Apply deploy/agent/rbac.yaml, and bind its roles to the account that the agent uses.');

  const name = `allot-agent-${suffix}`;
  const bound = (kind: string, metadata: object, rules: Rule[]): object[] => [
    { apiVersion: `${RBAC}/v1`, kind, metadata, rules },
    {
      apiVersion: `${RBAC}/v1`,
      kind: `${kind}Binding`,
      metadata,
      roleRef: { apiGroup: RBAC, kind, name },
      subjects: [subject],
    },
  ];
  const objects = bound('ClusterRole', { name }, cluster);
  if (own && namespace) objects.push(...bound('Role', { name, namespace }, own));
  // kubectl reads YAML 1.1, in which a namespace called `on` needs quotes.
  const documents = objects.map((object) => stringify(object, { version: '1.1', aliasDuplicateObjects: false }));
  return { remediation: documents.join('---\n'), remediationType: 'yaml' };
}

/** Undefined where the API server cannot say who is asking, as before Kubernetes 1.28. */
async function ownSubject(client: KubeClient): Promise<object | undefined> {
  const body = { apiVersion: 'authentication.k8s.io/v1', kind: 'SelfSubjectReview' };
  const review = await client
    .request<{ status?: { userInfo?: { username?: string } } }>('POST', `/apis/${body.apiVersion}/selfsubjectreviews`, {
      body,
    })
    .catch(() => undefined);
  const username = review?.status?.userInfo?.username;
  if (!username) return undefined;
  const [, namespace, name] = SERVICE_ACCOUNT.exec(username) ?? [];
  return name ? { kind: 'ServiceAccount', namespace, name } : { apiGroup: RBAC, kind: 'User', name: username };
}
