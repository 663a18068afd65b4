import openapiTypescript, { astToString } from 'openapi-typescript';
import { format } from 'prettier';
import ts from 'typescript';
import { listOperations, type Contract } from './contract.ts';
import { listReconcilers, type Crd } from './crds.ts';
import { closed, withoutDescriptions, withoutKubernetesKeywords, type Schema } from './json-schema.ts';

const BANNER = '// Generated from openapi.yaml and crds/ by `make generate`. Do not edit.\n\n';
const STYLE = { printWidth: 120, singleQuote: true };

/** The content of every file in `generated/`, by name. */
export async function render(contract: Contract, crds: readonly Crd[]): Promise<Record<string, string>> {
  const json = JSON.stringify(contract);
  const sources = {
    'schema.ts': astToString(await typesOf(contract)),
    'models.ts': models(contract),
    'operations.ts': operations(contract),
    'crds.ts': [await crdTypes(contract, crds), reconcilers(crds), policySpecSchema(crds)].join('\n\n'),
    'client.ts': CLIENT,
  };
  const files: Record<string, string> = { 'openapi.json': await format(json, { ...STYLE, parser: 'json' }) };
  for (const [name, source] of Object.entries(sources)) {
    files[name] = await format(BANNER + source, { ...STYLE, parser: 'typescript' });
  }
  return files;
}

function typesOf(document: object): Promise<ts.Node[]> {
  return openapiTypescript(JSON.stringify(document), { defaultNonNullable: false, emptyObjectsUnknown: true });
}

function models(contract: Contract): string {
  const aliases = Object.entries(contract.components.schemas).flatMap(([name, schema]) => {
    const alias = `export type ${name} = components['schemas']['${name}'];`;
    const values = schema.enum;
    return values ? [alias, `export const ${name} = ${JSON.stringify(values)} as const;`] : [alias];
  });
  return `import type { components } from './schema.ts';\n\n${aliases.join('\n')}`;
}

function operations(contract: Contract): string {
  return `
    export const operations = ${JSON.stringify(listOperations(contract))} as const;

    export type OperationId = keyof typeof operations;`;
}

/** `<Kind>Spec` and `<Kind>Status`. One that the HTTP contract has too is that very type. */
async function crdTypes(contract: Contract, crds: readonly Crd[]): Promise<string> {
  const schemas: Record<string, Schema> = {};
  const exports: string[] = [];
  for (const { manifest, schema } of crds) {
    for (const [suffix, part] of Object.entries({ Spec: schema.properties?.spec, Status: schema.properties?.status })) {
      const name = manifest.spec.names.kind + suffix;
      if (name in contract.components.schemas) {
        exports.push(`export type { ${name} } from './models.ts';`);
      } else if (part) {
        schemas[name] = withoutKubernetesKeywords(part);
        exports.push(`export type ${name} = components['schemas']['${name}'];`);
      }
    }
  }
  const nodes = await typesOf({ ...contract, paths: {}, components: { schemas } });
  const components = nodes.filter((node) => ts.isInterfaceDeclaration(node) && node.name.text === 'components');
  return `${exports.join('\n')}\n\n${astToString(components)}`;
}

function reconcilers(crds: readonly Crd[]): string {
  return `
    export const crds = ${JSON.stringify(listReconcilers(crds))} as const;

    export type ReconcilerId = keyof typeof crds;`;
}

function policySpecSchema(crds: readonly Crd[]): string {
  const spec = crds.find(({ manifest }) => manifest.spec.names.kind === 'RightsizingPolicy')?.schema.properties?.spec;
  if (!spec) throw new Error('crds/ has no RightsizingPolicy with a spec.');
  const schema = closed(withoutDescriptions(withoutKubernetesKeywords(spec)));
  return `
    /** Refuses unknown fields. The CRD's CEL rules are not in it. */
    export const policySpecSchema = ${JSON.stringify(schema)} as const;`;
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
