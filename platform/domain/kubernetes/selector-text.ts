// Label selectors as people type them: `board=rpi4,rack notin (a,b),!broken`.
import { compareText } from '../collections.ts';
import { Problem } from '../problem.ts';
import { isLabelKey, isLabelValue, LABEL_NAME_RULE } from './labels.ts';
import type { LabelSelector } from './objects.ts';

type Expression = NonNullable<LabelSelector['matchExpressions']>[number];

const MOST_CHARACTERS = 4096;
const MOST_TERMS = 64;
/** A comma that is not inside parentheses. */
const SEPARATOR = /,(?![^()]*\))/;
const COMPARISON = /^([^\s=!(),]+)\s*(==|=|!=)\s*([^\s=!(),]*)$/;
const MEMBERSHIP = /^([^\s=!(),]+)\s+(in|notin)\s*\(([^()]*)\)$/;
const PRESENCE = /^(!?)\s*([^\s=!(),]+)$/;

/** An empty text selects everything. Two values for one key are refused, as nothing could match them. */
export function parseSelector(text: string): LabelSelector {
  if (text.length > MOST_CHARACTERS) throw invalidSelector(`A selector has at most ${MOST_CHARACTERS} characters.`);
  const terms = text.trim() === '' ? [] : text.split(SEPARATOR).map((term) => term.trim());
  if (terms.length > MOST_TERMS) throw invalidSelector(`A selector has at most ${MOST_TERMS} terms.`);

  const labels = new Map<string, string>();
  const matchExpressions: Expression[] = [];
  for (const term of terms) {
    const [, key, operator, value = ''] = COMPARISON.exec(term) ?? [];
    if (key === undefined) matchExpressions.push(parseExpression(term));
    else if (operator === '!=') matchExpressions.push({ key, operator: 'NotIn', values: [value] });
    else if ((labels.get(key) ?? value) === value) labels.set(key, value);
    else throw invalidSelector(`The selector wants two values for ${quote(key)}. For either, write "key in (a,b)".`);
  }
  const selector: LabelSelector = {};
  if (labels.size > 0) selector.matchLabels = Object.fromEntries(labels);
  if (matchExpressions.length > 0) selector.matchExpressions = matchExpressions;
  requireValidSelector(selector);
  return selector;
}

function parseExpression(term: string): Expression {
  const [, key, operator, list = ''] = MEMBERSHIP.exec(term) ?? [];
  if (key !== undefined) {
    // As in Kubernetes, `()` holds the empty value.
    const values = list.split(',').map((value) => value.trim());
    return { key, operator: operator === 'in' ? 'In' : 'NotIn', values };
  }
  const [, negation, bareKey] = PRESENCE.exec(term) ?? [];
  if (bareKey !== undefined) return { key: bareKey, operator: negation ? 'DoesNotExist' : 'Exists' };
  throw invalidSelector(
    `The selector's term ${quote(term)} is none of key=value, key!=value, key in (a,b), key notin (a,b), key and !key.`,
  );
}

export function requireValidSelector(selector: LabelSelector): void {
  for (const { key, operator, values = [] } of expressionsOf(selector)) {
    if (!isLabelKey(key)) throw invalidSelector(`The selector's key ${quote(key)} must be ${LABEL_NAME_RULE}.`);
    const wrong = values.find((value) => !isLabelValue(value));
    if (wrong !== undefined) throw invalidSelector(`The selector's value ${quote(wrong)} must be ${LABEL_NAME_RULE}.`);
    const takesValues = operator === 'In' || operator === 'NotIn';
    if (takesValues !== values.length > 0) {
      throw invalidSelector(`${operator} for ${quote(key)} takes ${takesValues ? 'at least one value' : 'no values'}.`);
    }
  }
}

/** Every term in one form. */
export function expressionsOf({ matchLabels = {}, matchExpressions = [] }: LabelSelector): Expression[] {
  const equalities = Object.entries(matchLabels).map(([key, value]): Expression => ({
    key,
    operator: 'In',
    values: [value],
  }));
  return [...equalities, ...matchExpressions];
}

/** As Kubernetes prints one: sorted by key, and `!=` as `notin`. An empty one gives an empty text. */
export function formatSelector({ matchLabels = {}, matchExpressions = [] }: LabelSelector): string {
  const terms = [
    ...Object.entries(matchLabels).map(([key, value]) => ({ key, text: `${key}=${value}` })),
    ...matchExpressions.map((expression) => ({ key: expression.key, text: formatExpression(expression) })),
  ];
  return terms
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ text }) => text)
    .join(',');
}

function formatExpression({ key, operator, values = [] }: Expression): string {
  if (operator === 'Exists') return key;
  if (operator === 'DoesNotExist') return `!${key}`;
  return `${key} ${operator.toLowerCase()} (${values.toSorted(compareText).join(',')})`;
}

function quote(text: string): string {
  return JSON.stringify(text.slice(0, 80));
}

function invalidSelector(message: string): Problem {
  return new Problem(400, 'invalid_selector', message);
}
