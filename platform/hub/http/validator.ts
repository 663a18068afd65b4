// Checks a request against the contract.
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { OpenAPIBackend, type Document } from 'openapi-backend';
import { dropUnknownFields } from '../../domain/unknown-fields.ts';
import { readContract } from './contract-files.ts';
import { bodySchemaOf, invalidField, validationProblem, type DeclaredOperation } from './validation.ts';

export interface RequestParts {
  path: object;
  query: Record<string, unknown>;
  header: object;
  requestBody?: object;
}

/** The stock format also takes a `urn:uuid:` prefix, which PostgreSQL does not. */
const PLAIN_UUID = /^[\da-f]{8}-(?:[\da-f]{4}-){3}[\da-f]{12}$/i;

/** The stock format takes -2^63, to which JSON.parse also rounds the numbers just below it. */
const INT64 = { type: 'number', validate: (value: number) => Math.abs(value) < 2 ** 63 } as const;

export async function loadContract(): Promise<OpenAPIBackend> {
  return new OpenAPIBackend({
    definition: JSON.parse(await readContract('openapi.json')) as Document,
    // Checking the document takes many seconds, so a test does it and not every start.
    quick: true,
    strict: true,
    coerceTypes: true,
    // An operation's first request waits while an Ajv of its own compiles, so that does no more than it must.
    ajvOpts: {
      verbose: true,
      validateSchema: false,
      meta: false,
      code: { optimize: false },
      formats: { ...fullFormats, uuid: PLAIN_UUID },
    },
    customizeAjv: (ajv) => {
      ajv.addFormat('int64', INT64);
      return ajv;
    },
  }).init();
}

/** Throws, or leaves the query's values in the contract's types and the body without unknown fields. */
export function validate(contract: OpenAPIBackend, operation: DeclaredOperation, parts: RequestParts): void {
  const { query, requestBody: body } = parts;
  for (const { name, in: place, schema } of operation.parameters) {
    if (place === 'query' && schema.type === 'array' && typeof query[name] === 'string') query[name] = [query[name]];
  }
  // `validateRequest` would parse and copy the request once more.
  const validators = contract.validator.getRequestValidatorsForOperation(operation.operationId);
  const errors = validators.flatMap((fits) => (fits(parts) ? [] : (fits.errors ?? [])));
  if (errors.length > 0) throw validationProblem(operation, errors);

  const schema = bodySchemaOf(operation);
  const refusal = invalidField.bind(undefined, operation);
  if (schema) dropUnknownFields(body, schema, { isStrict: query.fieldValidation === 'Strict', refusal });
}
