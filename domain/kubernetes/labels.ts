// The syntax of Kubernetes labels.

const NAME = /^[a-z\d]([\w.-]{0,61}[a-z\d])?$/i;
const DNS_LABEL = /^[a-z\d]([a-z\d-]*[a-z\d])?$/;
const LONGEST_PREFIX = 253;

export const LABEL_NAME_RULE = "up to 63 letters, digits, '-', '_' or '.', with a letter or digit at both ends";

export function isLabelKey(key: string): boolean {
  const slash = key.indexOf('/');
  if (!NAME.test(key.slice(slash + 1)) || slash > LONGEST_PREFIX) return false;
  const prefixParts = slash < 0 ? [] : key.slice(0, slash).split('.');
  return prefixParts.every((part) => DNS_LABEL.test(part));
}

export function isLabelValue(value: string): boolean {
  return value === '' || NAME.test(value);
}
