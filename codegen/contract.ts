import { readFile } from 'node:fs/promises';
import { parse } from 'yaml';
import type { Schema } from './json-schema.ts';

/** The parts of an OpenAPI document that the generator reads. */
export interface Contract {
  paths: Record<string, { parameters?: MaybeRef<Parameter>[] } & Partial<Record<Method, OperationObject>>>;
  components: {
    schemas: Record<string, Schema>;
    parameters: Record<string, Parameter>;
    requestBodies: Record<string, RequestBody>;
  };
}

type MaybeRef<T> = T | { $ref: string };

interface Parameter {
  name: string;
  in: string;
  schema: { default?: unknown };
}

interface RequestBody {
  content: Record<string, unknown>;
}

interface OperationObject {
  operationId?: string;
  'x-access'?: { allow?: string[]; teamScoped?: boolean; beforePasswordChange?: boolean };
  'x-body-limit-kib'?: number;
  'x-passthrough'?: boolean;
  parameters?: MaybeRef<Parameter>[];
  requestBody?: MaybeRef<RequestBody>;
}

export interface Operation {
  method: Method;
  path: string;
  access: { allow: string[]; teamScoped: boolean; beforePasswordChange?: boolean };
  hasBody: boolean;
  bodyLimitKiB?: number;
  /** The body is a form, and not JSON. */
  takesForm?: true;
  /** The handler may answer with another server's status and JSON. */
  passthrough?: boolean;
  queryDefaults: Record<string, unknown>;
}

const DEFAULT_BODY_LIMIT_KIB = 256;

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
        access: { ...access, allow: access.allow, teamScoped: access.teamScoped ?? false },
        hasBody: operation.requestBody !== undefined,
        bodyLimitKiB: operation.requestBody && (operation['x-body-limit-kib'] ?? DEFAULT_BODY_LIMIT_KIB),
        takesForm: takesForm(contract, operation) || undefined,
        passthrough: operation['x-passthrough'],
        queryDefaults: queryDefaults(contract, [...(item.parameters ?? []), ...(operation.parameters ?? [])]),
      };
    }
  }
  return operations;
}

function takesForm(contract: Contract, { requestBody }: OperationObject): boolean {
  if (!requestBody) return false;
  return 'application/x-www-form-urlencoded' in resolve(requestBody, contract.components.requestBodies).content;
}

function resolve<T extends object>(entry: MaybeRef<T>, components: Record<string, T>): T {
  const found = '$ref' in entry ? components[entry.$ref.replace(/.*\//, '')] : entry;
  if (!found) throw new Error(`No such component: ${JSON.stringify(entry)}`);
  return found;
}

function queryDefaults(contract: Contract, parameters: MaybeRef<Parameter>[]): Record<string, unknown> {
  const defaults: Record<string, unknown> = {};
  for (const entry of parameters) {
    const parameter = resolve(entry, contract.components.parameters);
    if (parameter.in === 'query' && 'default' in parameter.schema) defaults[parameter.name] = parameter.schema.default;
  }
  return defaults;
}
