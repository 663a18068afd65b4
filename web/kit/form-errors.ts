// Finds the field that a failure is about.
import { Problem } from '../../platform/domain/problem.ts';
import { messageOf } from '../../platform/domain/text.ts';
import { withLocalTimes } from './format.ts';

/** For a form's own checks. */
export class FieldError extends Error {
  readonly field: string;

  constructor(field: string, message: string) {
    super(message);
    this.field = field;
  }
}

export interface KnownField {
  /** Its dotted path in the request's body. */
  name: string;
  label: string;
  /** Further problem codes that are about it. */
  codes: readonly string[];
}

export interface FormFailure {
  /** Without one, the message is about the form as a whole. */
  field?: string;
  message: string;
}

export function placeFailure(error: unknown, fields: readonly KnownField[]): FormFailure {
  const message = withLocalTimes(withoutPattern(messageOf(error)));
  if (error instanceof FieldError) return { field: fields.find(({ name }) => name === error.field)?.name, message };
  if (!(error instanceof Problem)) return { message };

  // The hub starts the message with the path, as in "spec.selector.namespaces.0 must ...".
  const path = /^[\w.[\]]*\w\]?/.exec(message)?.[0] ?? '';
  const [named] = fields
    .filter(({ name }) => [400, 409].includes(error.status) && dotted(path).startsWith(dotted(name)))
    .sort((a, b) => b.name.length - a.name.length);
  if (named) {
    const isExact = dotted(named.name) === dotted(path);
    return { field: named.name, message: isExact ? message.replace(path, () => named.label) : message };
  }

  const coded = fields.find(
    ({ name, codes }) => codes.includes(error.code) || error.code === `invalid_${snakeCase(name)}`,
  );
  return { field: coded?.name, message };
}

/** The hub writes an index either way: `windows[0]` and `windows.0` are both `windows.0.`. */
function dotted(path: string): string {
  return `${path.replaceAll('[', '.').replaceAll(']', '')}.`;
}

/** An example tells a person more than the regular expression before it. */
function withoutPattern(message: string): string {
  return message.replace(/must match pattern ".*", for example /, 'must look like ');
}

function snakeCase(name: string): string {
  return name.replace(/([a-z])([A-Z])/g, '$1_$2').toLowerCase();
}
