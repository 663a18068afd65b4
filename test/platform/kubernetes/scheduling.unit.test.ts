import { expect } from 'chai';
import { mayRunOn } from '../../../platform/domain/kubernetes/scheduling.ts';

const NODES = [
  { metadata: { name: 'small', labels: { pool: 'web', cores: '2' } } },
  {
    metadata: { name: 'large', labels: { pool: 'web', cores: '64' } },
    spec: { taints: [{ key: 'node.kubernetes.io/not-ready', effect: 'NoSchedule' }] },
  },
  {
    metadata: { name: 'gpu', labels: { pool: 'ml' } },
    spec: { taints: [{ key: 'gpu', value: 'yes', effect: 'NoSchedule' }] },
  },
];
const requiring = (...nodeSelectorTerms) => ({
  affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } },
});
const named = (name) => ({ matchFields: [{ key: 'metadata.name', operator: 'In', values: [name] }] });

describe('the nodes that a pod may run on', () => {
  for (const [title, spec, names] of [
    ['leave out a tainted one, but not for a passing condition', {}, ['small', 'large']],
    [
      'include one whose taint it tolerates',
      { nodeSelector: { pool: 'ml' }, tolerations: [{ key: 'gpu', value: 'yes' }] },
      ['gpu'],
    ],
    ['are all, if it tolerates everything', { tolerations: [{ operator: 'Exists' }] }, ['small', 'large', 'gpu']],
    [
      'need the right value and effect',
      { nodeSelector: { pool: 'ml' }, tolerations: [{ key: 'gpu' }, { operator: 'Exists', effect: 'NoExecute' }] },
      [],
    ],
    ['compare numbers', requiring({ matchExpressions: [{ key: 'cores', operator: 'Gt', values: ['8'] }] }), ['large']],
    ['meet any one term, but not an empty one', requiring({}, named('small')), ['small']],
  ]) {
    it(title, () => {
      expect(NODES.filter((node) => mayRunOn(spec, node)).map(({ metadata }) => metadata.name)).to.deep.equal(names);
    });
  }
});
