import { expect } from 'chai';
import fc from 'fast-check';
import { confine, queryProblem } from '../../../modules/rightsizing/domain/policy/health-query.ts';
import { resolvePolicy } from '../../../modules/rightsizing/domain/policy/resolve.ts';

const SCOPE = { cluster: [{ label: 'cluster', operator: '=', value: 'east' }], namespace: 'shop', workload: 'api' };
const OURS = 'cluster="east",namespace="shop"';

describe('A health query', () => {
  it('gets the cluster and the namespace in every selector', () => {
    for (const [query, confined] of [
      ['up', `up{${OURS}}`],
      ['sum by (pod) (rate(a{}[1m])) / on (pod) b', `sum by (pod) (rate(a{${OURS}}[1m])) / on (pod) b{${OURS}}`],
      ['{"a.b", cluster="west",}', `{"a.b",cluster="west",${OURS}}`],
      ['a{pod=~"${workload}-.*", x="$workloads"}', `a{pod=~"api-.*",x="$workloads",${OURS}}`],
      ['a{exported_namespace="$namespace"}', 'a{exported_namespace="shop",cluster="east"}'],
      ['a{namespace!="$namespace"}', `a{namespace!="shop",${OURS}}`],
      ['a{x=~"$namespace"} # errors', `a{x=~"shop",${OURS}}`],
      ['a{ # why\n x=`\\d`}', `a{x="\\\\d",${OURS}}`],
      ['a # one\r or b\n+ 1', `a{${OURS}} \n+ 1`],
    ])
      expect(confine(query, SCOPE)).to.equal(confined);
  });

  it('is confined however it is nested', () => {
    const { expression } = fc.letrec((tie) => ({
      expression: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom('m', 'm{}', 'm{a="}"}', "m {a='#'} offset 5m", '{__name__="m"}', 'rate(m[1m] @ end())'),
        fc
          .tuple(
            tie('expression'),
            fc.constantFrom(' or ', '/', ' > bool ', ' # c\n* on (a) group_left (b) '),
            tie('expression'),
          )
          .map((parts) => parts.join('')),
        tie('expression').map((inner) => `max_over_time((${inner})[5m:])`),
        tie('expression').map((inner) => `sum without (a) (${inner})`),
      ),
    }));
    const property = fc.property(expression, (query) => {
      const confined = confine(query, SCOPE);
      expect(confined.split(`${OURS}}`)).to.have.length(query.match(/\bm\b/g).length + 1);
      expect(queryProblem(confined)).to.equal(undefined);
    });
    fc.assert(property, { seed: 17, numRuns: 200 });
  });

  it('is refused where the grammar cannot vouch for it', () => {
    for (const query of [
      'sum(',
      ' ',
      'a{x="1" or y="2"}',
      'with (f = a) f',
      'a{x="1}',
      '"open',
      'a{x=$workload}',
      'range_max(a)',
    ]) {
      expect(queryProblem(query), query).to.include('is not PromQL');
      expect(() => confine(query, SCOPE)).to.throw();
    }
    expect(queryProblem('info(up)')).to.include('info()');
  });

  it('keeps its own bounds across layers, and can be turned off', () => {
    const specOf = (health) => ({ guardrails: { rollback: { health } } });
    const resolve = (health) =>
      resolvePolicy(
        { namespace: 'shop', kind: 'Deployment', name: 'api' },
        [{ name: 'p', origin: 'git', spec: specOf(health) }],
        {
          defaults: specOf({ query: 'a', max: '1' }),
        },
      ).rules.rollback.health;
    expect(resolve(undefined)).to.deep.equal({ query: 'a', min: undefined, max: 1 });
    expect(resolve({ query: 'b', min: '-2.5' })).to.deep.equal({ query: 'b', min: -2.5, max: undefined });
    expect(resolve({ query: '' })).to.equal(undefined);
  });
});
