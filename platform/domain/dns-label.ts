/** Up to 63 lower-case letters, digits and inner hyphens. */
export function isDnsLabel(text: string): boolean {
  return /^[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?$/.test(text);
}

/** Up to 253 characters. Kubernetes does not limit the length of the labels in it. */
export function isDnsSubdomain(text: string): boolean {
  return text.length <= 253 && /^[a-z\d](?:[a-z\d-]*[a-z\d])?(?:\.[a-z\d](?:[a-z\d-]*[a-z\d])?)*$/.test(text);
}
