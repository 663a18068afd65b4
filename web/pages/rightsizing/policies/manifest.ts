import { Document } from 'yaml';
import type { RightsizingPolicySpec } from '../../../../generated/models.ts';
import { GROUP } from '../../../../platform/domain/kubernetes/names.ts';

interface Named {
  name: string;
  clusters?: readonly string[];
  spec?: RightsizingPolicySpec;
}

/** For kubectl or Git. A manifest cannot name its clusters, so a comment does. */
export function manifestOf({ name, clusters = [], spec }: Named): string {
  const object = { apiVersion: `${GROUP}/v1alpha1`, kind: 'RightsizingPolicy', metadata: { name }, spec };
  // Kubernetes reads YAML 1.1, in which the mode "off" is false unless it is quoted.
  const document = new Document(object, { schema: 'yaml-1.1' });
  if (clusters.length > 0) document.commentBefore = ` Only for ${clusters.join(', ')}`;
  return document.toString();
}
