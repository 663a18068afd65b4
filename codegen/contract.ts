import { readFile } from 'node:fs/promises';
import { parse } from 'yaml';
import type { Schema } from './json-schema.ts';

/** The parts of an OpenAPI document that the generator reads. */
export interface Contract {
  paths: Record<string, { parameters?: MaybeRef<Parameter>[] } & Partial<Record<Method, OperationObject>>>;
  components: { schemas: Record<string, Schema>; parameters: Record<string, Parameter> };
}

type MaybeRef<T> = T | { $ref: string };

interface Parameter {
  name: string;
  in: string;
  schema: { default?: unknown };
}

interface OperationObject {
  operationId?: string;
  'x-access'?: { allow?: string[]; teamScoped?: boolean };
  parameters?: MaybeRef<Parameter>[];
  requestBody?: unknown;
}

export interface Operation {
  method: Method;
  path: string;
  access: { allow: string[]; teamScoped: boolean };
  hasBody: boolean;
  queryDefaults: Record<string, unknown>;
}

const METHODS = ['get', 'post', 'put', 'patch', 'delete'] as const;
type Method = (typeof METHODS)[number];

export async function readContract(file: string): Promise<Contract> {
  return parse(await readFile(file, 'utf8')) as Contract;
}

/** Refuses an operation that could not be bound to a handler or does not say who may call it. */
export function listOperations(contract: Contract): Record<string, Operation> {
  const operations: Record<string, Operation> = {};
  for (const [path, item] of Object.entries(contract.paths)) {
    for (const method of METHODS) {
      const operation = item[method];
      if (!operation) continue;
      const { operationId, 'x-access': access } = operation;
      const route = `${method.toUpperCase()} ${path}`;
      if (!operationId || operationId in operations) throw new Error(`${route} needs an operationId of its own.`);
      if (!access?.allow?.length) throw new Error(`${route} needs x-access.allow, the list of who may call it.`);
      operations[operationId] = {
        method,
        path,
        access: { allow: access.allow, teamScoped: access.teamScoped ?? false },
        hasBody: operation.requestBody !== undefined,
        queryDefaults: queryDefaults(contract, [...(item.parameters ?? []), ...(operation.parameters ?? [])]),
      };
    }
  }
  return operations;
}

function queryDefaults(contract: Contract, parameters: MaybeRef<Parameter>[]): Record<string, unknown> {
  const defaults: Record<string, unknown> = {};
  for (const entry of parameters) {
    const parameter = '$ref' in entry ? contract.components.parameters[entry.$ref.replace(/.*\//, '')] : entry;
    if (!parameter) throw new Error(`No such parameter: ${JSON.stringify(entry)}`);
    if (parameter.in === 'query' && 'default' in parameter.schema) defaults[parameter.name] = parameter.schema.default;
  }
  return defaults;
}
