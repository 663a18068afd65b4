// Azure's store may give labels in lower case. Queries ask for both spellings, and replies get Kubernetes' own back,
// so no other code needs to know.
import { FAMILIAR_KINDS } from '../../domain/kubernetes/kinds.ts';
import { formatMatcher, parseMatcher } from '../../domain/matchers.ts';

const KINDS = [...FAMILIAR_KINDS, 'ReplicaSet', 'ReplicationController'];

const spelledAs = (words: string[], otherwise = (value: string) => value): ((value: string) => string) => {
  const byLowerCase = new Map(words.map((word) => [word.toLowerCase(), word]));
  return (value) => byLowerCase.get(value) ?? otherwise(value);
};
const capitalized = (value: string): string => value.charAt(0).toUpperCase() + value.slice(1);
/** Any kind begins with a capital. Those within it are lost, unless it is listed. */
const kind = spelledAs(KINDS, capitalized);

/** The labels whose values are words of Kubernetes. Names of objects are in lower case anyway. */
const SPELLINGS = new Map([
  ['owner_kind', kind],
  ['created_by_kind', kind],
  ['scaletargetref_kind', kind],
  ['reason', spelledAs(['OOMKilled'])],
  ['phase', capitalized],
  ['restart_policy', capitalized],
  ['__name__', (name: string) => (name.startsWith('dcgm_fi_') ? name.toUpperCase() : name)],
]);

const labelName = spelledAs(['GPU_I_ID', 'modelName']);

export function inOwnCase(labels: Readonly<Record<string, string>>): Record<string, string> {
  const own: Record<string, string> = {};
  for (const label in labels) {
    const value = labels[label] ?? '';
    own[labelName(label)] = SPELLINGS.get(label)?.(value) ?? value;
  }
  return own;
}

/** For a matcher of Allot's own, whose value is one word or several with `|` between them. */
export function inEitherCase(text: string): string {
  const matcher = parseMatcher(text);
  if (!matcher || !SPELLINGS.has(matcher.label) || !/[A-Z]/.test(matcher.value)) return text;
  const { label, operator, value } = matcher;
  const words = new Set([...value.split('|'), ...value.toLowerCase().split('|')]);
  return formatMatcher({ label, operator: operator.startsWith('!') ? '!~' : '=~', value: [...words].join('|') });
}
