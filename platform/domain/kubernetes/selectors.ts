import type { Labels, LabelSelector } from './objects.ts';

export function hasLabels(labels: Labels | undefined, wanted: Labels): boolean {
  return Object.entries(wanted).every(([key, value]) => labels?.[key] === value);
}

/** As in Kubernetes, an empty selector matches everything and an absent one nothing. */
export function selects(selector: LabelSelector | undefined, labels: Labels = {}): boolean {
  if (!selector || !hasLabels(labels, selector.matchLabels ?? {})) return false;
  return (selector.matchExpressions ?? []).every(({ key, operator, values }) =>
    meets(operator, values, Object.hasOwn(labels, key) ? labels[key] : undefined),
  );
}

export function meets(operator: string, values: string[] | undefined, value: string | undefined): boolean {
  const isListed = value !== undefined && (values ?? []).includes(value);
  if (operator === 'In') return isListed;
  if (operator === 'NotIn') return !isListed;
  return (operator === 'Exists') === (value !== undefined);
}
