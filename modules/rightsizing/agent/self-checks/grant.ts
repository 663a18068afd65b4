// The remedy for a missing permission: roles of their own, so that nothing that is installed has to be edited.
import { stringify } from 'yaml';
import type { KubeClient } from '../../../../platform/adapters/kubernetes/client.ts';
import { advice, type Remedy } from '../../../fleet/domain/readiness/finding.ts';
import type { SelfCheckInput } from './finding.ts';
import type { Permissions, Rule } from './permissions.ts';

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
