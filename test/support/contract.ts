// Checks a reply against the contract, more strictly than the contract asks: an undeclared field is an error too.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Ajv } from 'ajv';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { expect } from 'chai';
import { operations } from '../../generated/operations.ts';

export const contract = JSON.parse(readFileSync(createRequire(import.meta.url).resolve('allot/openapi.json'), 'utf8'));

// Most schemas check a handful of replies, so compiling them costs more than running them.
const ajv = new Ajv({ strict: false, formats: fullFormats, code: { optimize: false } });
const validators = new Map();

export function resolve(node) {
  return node?.$ref
    ? resolve(
        node.$ref
          .split('/')
          .slice(1)
          .reduce((parent, key) => parent[key], contract),
      )
    : node;
}

function closed(node) {
  const { allOf = [], ...own } = resolve(node);
  const schema = { ...own };
  for (const part of allOf.map(resolve)) {
    Object.assign(schema, { type: 'object', properties: { ...schema.properties, ...part.properties } });
    schema.required = [...(schema.required ?? []), ...(part.required ?? [])];
  }
  if (schema.anyOf) schema.anyOf = schema.anyOf.map(closed);
  if (schema.items) schema.items = closed(schema.items);
  if (schema.properties) {
    schema.properties = Object.fromEntries(
      Object.entries(schema.properties).map(([name, field]) => [name, closed(field)]),
    );
    schema.additionalProperties = false;
  }
  return schema;
}

export function expectSchema(name, value) {
  if (!validators.has(name)) validators.set(name, ajv.compile(closed(contract.components.schemas[name])));
  const validate = validators.get(name);
  expect(validate(value), `${name}: ${JSON.stringify(validate.errors)}`).to.equal(true);
}

export function describeOperation(operationId) {
  const { path, method } = operations[operationId];
  const { parameters: shared = [] } = contract.paths[path];
  const operation = contract.paths[path][method];
  return { ...operation, parameters: [...shared, ...(operation.parameters ?? [])].map(resolve) };
}

export function expectReply(operationId, { status, headers, body }) {
  const { responses } = describeOperation(operationId);
  // Another server wrote it, so the contract cannot vouch for it.
  if (operations[operationId].passthrough && headers.get('content-type')?.startsWith('application/json')) return;
  const declared = resolve(responses[status] ?? (status >= 400 ? responses.default : undefined));
  expect(declared, `${operationId} does not declare ${status}`).to.not.equal(undefined);
  for (const name of Object.keys(declared.headers ?? {})) expect(headers.has(name), `header ${name}`).to.equal(true);

  const type = headers
    .get('content-type')
    ?.replace(/; charset=.*/, '')
    .replaceAll(' ', '');
  expect(type).to.be.oneOf(declared.content ? Object.keys(declared.content) : [undefined]);
  const schema = declared.content?.[type].schema.$ref?.split('/').at(-1);
  if (!type) expect(body).to.equal(undefined);
  else if (type.endsWith('stream=watch')) for (const event of body) expectSchema(schema, event);
  else if (!type.startsWith('text/')) expectSchema(schema, body);

  if (status < 400) return;
  if (schema === 'KubernetesStatus') expect(body).to.include({ code: status }).and.to.include.keys('reason', 'message');
  else expect(body).to.include({ status }).and.to.include.keys('code', 'detail', 'title', 'instance');
}
