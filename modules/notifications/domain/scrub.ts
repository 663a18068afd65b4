const HIDDEN = '***';

/** Messages quote errors of API servers and admission webhooks, which may quote anything. */
const SECRETS: [pattern: RegExp, replacement: string][] = [
  [/-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*-----|$)/g, HIDDEN],
  [/(:\/\/)[^\s/]*@/g, `$1${HIDDEN}@`],
  [/(https?:\/\/[^\s?]*\?)[^\s"']+/g, `$1${HIDDEN}`],
  [/(hooks\.slack\.com\/|webhook\.office\.com\/)[^\s"']+/g, `$1${HIDDEN}`],
  [/\b(Bearer|Basic) +[\w.~+/=-]{8,}/gi, `$1 ${HIDDEN}`],
  [
    /((?:password|passwd|secret|token|(?:api|access)[_-]?key)["']? *[=:] *)(?:"[^"]*"|'[^']*'|[^\s,;]+)/gi,
    `$1${HIDDEN}`,
  ],
  [/\bro-[\w-]{43}|\beyJ[\w-]+\.[\w-]+\.[\w-]*|\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g, HIDDEN],
];

/** Hides what looks like a credential. */
export function scrub(text: string): string {
  return SECRETS.reduce((rest, [pattern, replacement]) => rest.replace(pattern, replacement), text);
}
