import { ResourceName, type NodeGroupRecommendation } from '../../../../generated/models.ts';
import { round } from '../../../../platform/domain/rounding.ts';
import { countOf } from '../../../../platform/domain/text.ts';
import { limitChange, requestChange, RESOURCE_TITLES } from './amounts.ts';

export const NODE_GROUPS_EXPLAINED =
  'Its use follows the size of the node. A manifest gets values that fit every node, and the agent gives each group its own.';

export function describeNodeGroup({ name, averageReplicas = 0, containers }: NodeGroupRecommendation): string {
  const changes = containers.map((container) => {
    const resources = ResourceName.map((resource) => {
      const movesLimit = container.current.limits?.[resource] !== container.recommended.limits?.[resource];
      const limit = movesLimit ? ` (limit ${limitChange(container, resource)})` : '';
      return `${RESOURCE_TITLES[resource]} ${requestChange(container, resource)}${limit}`;
    });
    return `${container.name}: ${resources.join(', ')}`;
  });
  return `On ${countOf(round(averageReplicas, 1), 'node')} of up to ${name}, ${changes.join('; ')}.`;
}
