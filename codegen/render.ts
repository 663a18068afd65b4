import openapiTypescript, { astToString } from 'openapi-typescript';
import { format } from 'prettier';
import { listOperations, type Contract } from './contract.ts';

const BANNER = '// Generated from openapi.yaml by `make generate`. Do not edit.\n\n';
const STYLE = { printWidth: 120, singleQuote: true };

/** The content of every file in `generated/`, by name. */
export async function render(contract: Contract): Promise<Record<string, string>> {
  const json = JSON.stringify(contract);
  const sources = {
    'schema.ts': astToString(await openapiTypescript(json, { defaultNonNullable: false, emptyObjectsUnknown: true })),
    'models.ts': models(contract),
    'operations.ts': operations(contract),
    'client.ts': CLIENT,
  };
  const files: Record<string, string> = { 'openapi.json': await format(json, { ...STYLE, parser: 'json' }) };
  for (const [name, source] of Object.entries(sources)) {
    files[name] = await format(BANNER + source, { ...STYLE, parser: 'typescript' });
  }
  return files;
}

function models(contract: Contract): string {
  const aliases = Object.entries(contract.components.schemas).flatMap(([name, schema]) => {
    const alias = `export type ${name} = components['schemas']['${name}'];`;
    const values = (schema as { enum?: unknown[] }).enum;
    return values ? [alias, `export const ${name} = ${JSON.stringify(values)} as const;`] : [alias];
  });
  return `import type { components } from './schema.ts';\n\n${aliases.join('\n')}`;
}

function operations(contract: Contract): string {
  return `
    export const operations = ${JSON.stringify(listOperations(contract))} as const;

    export type OperationId = keyof typeof operations;`;
}

const CLIENT = `
  import createClient, { type Client, type ClientOptions } from 'openapi-fetch';
  import type { paths } from './schema.ts';

  export type * from './models.ts';
  export type HubClient = Client<paths>;

  export function createHubClient(options: ClientOptions & { baseUrl: string; token?: string }): HubClient {
    const { token, ...clientOptions } = options;
    const client = createClient<paths>(clientOptions);
    if (token) client.use({ onRequest: ({ request }) => request.headers.set('Authorization', \`Bearer \${token}\`) });
    return client;
  }`;
