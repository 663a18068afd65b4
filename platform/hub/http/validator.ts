// Checks a request against the contract.
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { OpenAPIBackend, type Document } from 'openapi-backend';
import { dropUnknownFields, type BodySchema } from '../../domain/unknown-fields.ts';
import type { OperationId } from '../../../generated/operations.ts';
import { readContract } from './contract-files.ts';
import { invalidField, validationProblem } from './validation.ts';

export interface RequestParts {
  path: object;
  query: Record<string, unknown>;
  header: object;
  requestBody?: object;
}

/** Throws, or leaves the query's values in the contract's types and the body without unknown fields. */
export type Validate = (operationId: OperationId, parts: RequestParts) => void;

interface Declared {
  parameters?: { name: string; in: string; schema: { type?: string } }[];
  requestBody?: { content: Record<string, { schema: BodySchema }> };
}

/** The stock format also takes a `urn:uuid:` prefix, which PostgreSQL does not. */
const PLAIN_UUID = /^[\da-f]{8}-(?:[\da-f]{4}-){3}[\da-f]{12}$/i;

/** The stock format takes -2^63, to which JSON.parse also rounds the numbers just below it. */
const INT64 = { type: 'number', validate: (value: number) => Math.abs(value) < 2 ** 63 } as const;

/** Of openapi-backend only the validators are used. Its router would repeat, more slowly, what express has done. */
export async function createValidator(): Promise<Validate> {
  const backend = await new OpenAPIBackend({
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
  const byId = new Map(backend.router.getOperations().map((operation) => [operation.operationId, operation]));
  backend.router.getOperation = (id) => byId.get(id);

  return (id, parts) => {
    const { query, requestBody: body } = parts;
    const { parameters = [], requestBody } = byId.get(id) as Declared;
    for (const { name, in: place, schema } of parameters) {
      if (place === 'query' && schema.type === 'array' && typeof query[name] === 'string') query[name] = [query[name]];
    }
    const validators = backend.validator.getRequestValidatorsForOperation(id);
    const errors = validators.flatMap((validate) => (validate(parts) ? [] : (validate.errors ?? [])));
    if (errors.length > 0) throw validationProblem(id, errors);

    const [media] = Object.values(requestBody?.content ?? {});
    const refusal = invalidField.bind(undefined, id);
    if (media) dropUnknownFields(body, media.schema, { isStrict: query.fieldValidation === 'Strict', refusal });
  };
}
