// A policy's health query is the only whole PromQL that people write. Prometheus's own grammar finds its selectors, so
// that each can be confined, and a query that the grammar does not know is never sent.
import { parser } from '@prometheus-io/lezer-promql';
import { formatMatcher, type Matcher } from '../../../../platform/domain/matchers.ts';

type SyntaxNode = ReturnType<typeof parser.parse>['topNode'];

/** The names are Kubernetes names, which need no escaping in a string. */
export interface QueryScope {
  cluster: readonly Matcher[];
  namespace: string;
  workload: string;
}

const VARIABLE = /\$(?:(namespace|workload)\b|\{(namespace|workload)\})/g;
const NAMESPACE_ALONE = /^(["'`])\$(?:namespace|\{namespace\})\1$/;
const CLOSED_STRING = /^(?:`[^`]*`|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')$/;

/** The end of a sentence about the query. */
export function queryProblem(query: string): string | undefined {
  const cursor = parser.parse(query).cursor();
  do {
    const { name, type, from, to } = cursor;
    if (type.isError || (name === 'StringLiteral' && !CLOSED_STRING.test(query.slice(from, to)))) {
      const place = from < query.length ? `at ${JSON.stringify(query.slice(from, from + 20))}` : 'at its end';
      return `is not PromQL ${place}. Correct it, and keep $namespace and $workload within quotes.`;
    }
    if (name === 'Info') return 'calls info(), which reads series that it does not name. Write the join out.';
  } while (cursor.next());
  return undefined;
}

/** Only for a query without a problem. Matchers can only narrow a selector, so none of the query's own widens it. */
export function confine(query: string, scope: QueryScope): string {
  const problem = queryProblem(query);
  if (problem) throw new Error(`The health query ${problem}`);
  const textOf = ({ from, to }: SyntaxNode): string => query.slice(from, to);

  const print = (node: SyntaxNode): string => {
    // Stores differ on where a comment or a raw string ends, so neither is passed on.
    if (node.name === 'LineComment') return '';
    if (node.name === 'StringLiteral') return printString(textOf(node), scope);
    if (node.name === 'VectorSelector') return printSelector(node);
    let [printed, at] = ['', node.from];
    for (const child of childrenOf(node))
      [printed, at] = [printed + query.slice(at, child.from) + print(child), child.to];
    return printed + query.slice(at, node.to);
  };

  const printSelector = (node: SyntaxNode): string => {
    const [metric, list] = [node.getChild('Identifier'), node.getChild('LabelMatchers')];
    const own = list ? childrenOf(list).filter(({ name }) => name !== 'LineComment') : [];
    // An ingress or a mesh reports on a namespace under another label.
    const namesNamespace = own.some(
      (matcher) =>
        matcher.getChild('MatchOp')?.getChild('EqlSingle') &&
        matcher.getChildren('StringLiteral').some((value) => NAMESPACE_ALONE.test(textOf(value))),
    );
    const namespace: Matcher[] = namesNamespace ? [] : [{ label: 'namespace', operator: '=', value: scope.namespace }];
    const matchers = [...own.map(print), ...[...scope.cluster, ...namespace].map(formatMatcher)];
    return `${metric ? textOf(metric) : ''}{${matchers.join(',')}}`;
  };

  return print(parser.parse(query).topNode).trim();
}

function printString(literal: string, { namespace, workload }: QueryScope): string {
  const quoted = literal.startsWith('`') ? JSON.stringify(literal.slice(1, -1)) : literal;
  return quoted.replace(VARIABLE, (variable) => (variable.includes('namespace') ? namespace : workload));
}

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}
