// A policy, for those who only read it.
import type { ReactNode } from 'react';
import type { HubPolicyType, PolicySelector, RightsizingPolicySpec } from '../../../../generated/models.ts';
import { valueAt } from '../../../../modules/rightsizing/domain/policy/fields.ts';
import { Card, Facts, Table } from '../../../kit/index.ts';
import { ModeBadge } from '../../shared/cells.tsx';
import { describeValue, SHOWN_PATHS, SPEC_FIELDS } from './catalog.ts';
import { fieldsSetIn, type Content } from './content.ts';
import { useInherited } from './inherited.ts';

export function Rules({ type, content: { clusters, spec } }: { type: HubPolicyType; content: Content }): ReactNode {
  const inherited = useInherited(type, clusters);
  const own = fieldsSetIn(spec);
  const others = SHOWN_PATHS.filter((path) => !own.includes(path) && inherited(path) !== undefined);
  return (
    <>
      {type === 'policy' && (
        <Card>
          <Facts
            facts={{
              Priority: spec.priority,
              Clusters: clusters.join(', ') || 'all',
              Selects: describeSelector(spec.selector),
            }}
          />
        </Card>
      )}
      <Card>
        <Table
          label="Fields"
          rows={[...own, ...others]}
          rowKey={(path) => path}
          columns={[
            { title: 'Field', cell: (path) => SPEC_FIELDS[path].label },
            {
              title: 'Value',
              cell: (path) =>
                own.includes(path) ? (
                  <strong>{describeValue(valueAt(spec, path))}</strong>
                ) : (
                  <span className="muted">{inherited(path)} (inherited)</span>
                ),
            },
            { title: 'In YAML', cell: (path) => <span className="mono muted">{path}</span> },
          ]}
        />
      </Card>
    </>
  );
}

/** The modes that a spec sets, and how many other fields. */
export function Settings({ spec = {} }: { spec?: RightsizingPolicySpec }): ReactNode {
  const [cpu, memory] = [spec.cpu?.mode, spec.memory?.mode];
  const more = fieldsSetIn(spec).filter((path) => !path.endsWith('.mode'));
  return (
    <span className="badges">
      {cpu && <ModeBadge mode={cpu} prefix={cpu === memory ? '' : 'CPU '} />}
      {memory && memory !== cpu && <ModeBadge mode={memory} prefix="memory " />}
      {more.length > 0 && (
        <span className="badge neutral" title={more.map((path) => SPEC_FIELDS[path].label).join('\n')}>
          {more.length} {cpu || memory ? 'more' : 'set'}
        </span>
      )}
    </span>
  );
}

export function describeSelector(selector: PolicySelector = {}): string {
  const { namespaces = [], excludeNamespaces = [], kinds = [], matchLabels = {}, workloads = [] } = selector;
  const criteria = {
    in: namespaces,
    'not in': excludeNamespaces,
    'of kind': kinds,
    with: Object.entries(matchLabels).map((pair) => pair.join('=')),
    only: workloads.map(({ namespace, kind, name }) => `${namespace}/${kind}/${name}`),
  };
  const parts = Object.entries(criteria).flatMap(([word, list]) =>
    list.length > 0 ? `${word} ${list.join(', ')}` : [],
  );
  return parts.join('; ') || 'every workload';
}
