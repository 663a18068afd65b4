// The syntax of Kubernetes labels.
import { isDnsSubdomain } from '../dns-label.ts';

const NAME = /^[a-z\d]([\w.-]{0,61}[a-z\d])?$/i;

export const LABEL_NAME_RULE = "up to 63 letters, digits, '-', '_' or '.', with a letter or digit at both ends";

export function isLabelKey(key: string): boolean {
  const slash = key.indexOf('/');
  return NAME.test(key.slice(slash + 1)) && (slash < 0 || isDnsSubdomain(key.slice(0, slash)));
}

export function isLabelValue(value: string): boolean {
  return value === '' || NAME.test(value);
}
