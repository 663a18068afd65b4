const SPELLING = /^[A-Z][\w+-]*(?:\/[A-Z][\w+-]*)*$/;

/** Names that JavaScript knows and the IANA database, which the API server consults, does not. */
const NOT_IANA = new RegExp(
  '^(?:ACT|AET|AGT|ART|AST|BET|BST|CAT|CNT|CST|CTT|EAT|ECT|IET|IST|JST|MIT|NET|NST|PLT|PNT|PRT|PST|SST|VST' +
    '|SystemV/.*|US/Pacific-New|Canada/East-Saskatchewan|Factory)$',
  'i',
);

/** The words in the names of zones that are not written like `Berlin`. */
const IRREGULAR_WORDS = new Map(
  [
    'ACT CDT CET CHAT CST EDT EET EST GB GMT HST IN LHI MDT MET MST NSW NZ PDT PRC PST ROC ROK SU UCT US UTC WET',
    'BajaNorte BajaSur ComodRivadavia DeNoronha DumontDUrville EasterIsland McMurdo au es of',
  ]
    .flatMap((words) => words.split(' '))
    .map((word) => [word.toLowerCase(), word]),
);

/** JavaScript ignores the case of a name, and the API server does not. */
export function isTimeZone(name: string): boolean {
  if (!SPELLING.test(name) || NOT_IANA.test(name)) return false;
  try {
    const known = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
    // An alias resolves to another name altogether, which says nothing of its own spelling.
    return known.toLowerCase() === name.toLowerCase() ? known === name : name === inIanaCase(name);
  } catch {
    return false;
  }
}

function inIanaCase(name: string): string {
  return name
    .toLowerCase()
    .replace(/[a-z]+/g, (word) => IRREGULAR_WORDS.get(word) ?? word.charAt(0).toUpperCase() + word.slice(1));
}
