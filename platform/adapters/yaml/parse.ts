import { isCollection, parseAllDocuments, visit, type Document } from 'yaml';
import { valueAt } from '../../domain/json-data.ts';

export const TEMPLATE = 'it is a template. Set the values where they come from, such as values.yaml';

/** Kubernetes takes it for a line break, and this parser does not. */
export const LONE_CR = /\r(?!\n)/;

export interface Content {
  documents: unknown[];
  /** Why there are no documents. */
  unreadable?: string;
}

/** JSON is YAML too. Kubernetes honours `<<`, although YAML 1.2 dropped it. */
export function syntaxOf(text: string): Document.Parsed[] {
  return parseAllDocuments(text, { merge: true, prettyErrors: false, logLevel: 'error' });
}

export function parseDocuments(text: string): Content {
  if (LONE_CR.test(text)) return refuse('it has lines that end in CR alone. Save it with LF or CRLF');
  const json = parseJson(text);
  if (json) return unlessEncrypted(json);
  const syntax = syntaxOf(text);
  const [error] = syntax.flatMap(({ errors }) => errors);
  if (text.includes('{{') && (error || syntax.some(hasCollectionAsKey))) return refuse(TEMPLATE);
  if (error) {
    // The parser's own message may quote the file, and the file may be a Secret.
    const line = text.slice(0, error.pos[0]).split('\n').length;
    return refuse(`it is not valid YAML or JSON: ${error.code.toLowerCase().replaceAll('_', ' ')} on line ${line}`);
  }

  let documents: unknown[];
  try {
    documents = syntax.map((document): unknown => document.toJS());
    // An alias inside its own anchor has no JSON form, so no cluster would take it.
    JSON.stringify(documents);
  } catch {
    return refuse('it has an alias that cannot be resolved, or too many of them');
  }
  return unlessEncrypted(documents);
}

function refuse(unreadable: string): Content {
  return { documents: [], unreadable };
}

function parseJson(text: string): unknown[] | undefined {
  try {
    return [JSON.parse(text) as unknown];
  } catch {
    return undefined;
  }
}

function unlessEncrypted(documents: unknown[]): Content {
  const isEncrypted = documents.some((document) => valueAt(document, 'sops', 'mac') !== undefined);
  return isEncrypted ? refuse('it is encrypted with SOPS, and an edit would break its checksum') : { documents };
}

/** That is how YAML reads `name: {{ .Values.name }}`. */
function hasCollectionAsKey(document: Document): boolean {
  let found = false;
  visit(document, { Pair: (_, { key }) => void (found ||= isCollection(key)) });
  return found;
}
