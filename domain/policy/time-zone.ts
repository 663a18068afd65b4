const SPELLING = /^[A-Z][\w+-]*(?:\/[A-Z][\w+-]*)*$/;

/** Names that JavaScript knows and the IANA database, which the API server consults, does not. */
const NOT_IANA = new RegExp(
  '^(?:ACT|AET|AGT|ART|AST|BET|BST|CAT|CNT|CST|CTT|EAT|ECT|IET|IST|JST|MIT|NET|NST|PLT|PNT|PRT|PST|SST|VST' +
    '|SystemV/.*|US/Pacific-New|Canada/East-Saskatchewan|Factory)$',
  'i',
);

export function isTimeZone(name: string): boolean {
  if (!SPELLING.test(name) || NOT_IANA.test(name)) return false;
  try {
    const known = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
    // JavaScript ignores case and the API server does not. An alias resolves to another name altogether.
    return known === name || known.toLowerCase() !== name.toLowerCase();
  } catch {
    return false;
  }
}
