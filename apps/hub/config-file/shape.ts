// The file's entries are the API's request bodies, with a reference where those have a secret.
import type {
  ClusterCreate,
  DatasourceInput,
  MetricsBinding,
  NotificationChannelInput,
  RecommenderProfileSettings,
  TeamInput,
} from '../../../generated/models.ts';

export type ClusterEntry = Omit<ClusterCreate, 'reason' | 'createAgentToken' | 'metrics'> & {
  /** `datasource` is a name, since an id is not known before the hub has made one. */
  metrics?: Partial<Omit<MetricsBinding, 'datasourceId'>> & { datasource?: string };
  agentTokens?: string[];
};

/** With every reference replaced by its value. */
export interface ConfigFile {
  datasources?: Omit<DatasourceInput, 'reason' | 'clearSecrets'>[];
  clusters?: ClusterEntry[];
  teams?: (Omit<TeamInput, 'reason'> & { id: string })[];
  channels?: (Pick<NotificationChannelInput, 'name' | 'type' | 'secret' | 'enabled'> & { url: string })[];
  coordination?: { namespace: string; tokens: string[] }[];
  /** Each changes only the fields that it has. */
  profiles?: (Partial<RecommenderProfileSettings> & Pick<RecommenderProfileSettings, 'name'>)[];
}

/** These take only a reference, so that nobody commits a secret by mistake. `*` is any entry of a list. */
export const SECRET_FIELDS = [
  'datasources.*.auth.token',
  'datasources.*.auth.password',
  'datasources.*.auth.tls.clientKey',
  'clusters.*.agentTokens.*',
  'channels.*.url',
  'channels.*.secret',
  'coordination.*.tokens.*',
];

/** These take a reference or the text itself. */
export const PEM_FIELDS = ['datasources.*.auth.tls.caCert', 'datasources.*.auth.tls.clientCert'];

export const SHORTEST_TOKEN = 24;

export interface Schema {
  $ref?: string;
  allOf?: Schema[];
  type?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  additionalProperties?: unknown;
  [keyword: string]: unknown;
}

/** From the contract's schemas. Unlike the API, it refuses a field that it does not know. */
export function fileSchema(contract: Record<string, Schema>): Schema {
  const strict = (schema: Schema): Schema => {
    const { $ref, allOf = [], ...own } = schema;
    const parts = [...($ref ? [contract[$ref.replace(/.*\//, '')] ?? {}] : []), ...allOf].map(strict);
    const merged = Object.assign({}, ...parts, own) as Schema;
    const items = merged.items && strict(merged.items);
    const fields = [...parts, own].flatMap(({ properties = {} }) => Object.entries(properties));
    if (fields.length === 0) return { ...merged, items };
    const properties = Object.fromEntries(fields.map(([name, field]) => [name, strict(field)]));
    return {
      ...merged,
      properties,
      required: [...parts, own].flatMap(({ required = [] }) => required),
      additionalProperties: false,
    };
  };
  const entry = (name: string, without: string[], more: Pick<Schema, 'properties' | 'required'> = {}): Schema => {
    const { properties = {}, required = [], ...rest } = strict({ $ref: name });
    const isKept = (field: string): boolean => !without.includes(field);
    return {
      ...rest,
      properties: {
        ...Object.fromEntries(Object.entries(properties).filter(([field]) => isKept(field))),
        ...more.properties,
      },
      required: [...new Set([...required.filter(isKept), ...(more.required ?? [])])],
    };
  };
  const listOf = (items: Schema): Schema => ({ type: 'array', items });

  const metrics = {
    ...entry('MetricsBinding', ['datasourceId'], { properties: { datasource: { type: 'string' } } }),
    required: [],
  };
  const tokens = listOf({ type: 'string', minLength: SHORTEST_TOKEN, pattern: '^[!-~]*$' });
  return {
    type: 'object',
    additionalProperties: false,
    properties: {
      datasources: listOf(entry('DatasourceInput', ['reason', 'clearSecrets'])),
      clusters: listOf(
        entry('ClusterCreate', ['reason', 'createAgentToken'], { properties: { metrics, agentTokens: tokens } }),
      ),
      teams: listOf(entry('TeamInput', ['reason'], { required: ['id'] })),
      channels: listOf(entry('NotificationChannelInput', ['reason', 'clearSecret'], { required: ['url'] })),
      profiles: listOf({ ...entry('RecommenderProfileSettings', []), required: ['name'] }),
      coordination: listOf(
        strict({
          type: 'object',
          properties: { namespace: { $ref: 'NamespaceName' }, tokens },
          required: ['namespace', 'tokens'],
        }),
      ),
    },
  };
}
