/** The parts of a schema that the generator reads. Every other keyword passes through. */
export interface Schema {
  [keyword: string]: unknown;
  $ref?: string;
  description?: string;
  properties?: Record<string, Schema>;
  items?: Schema;
  additionalProperties?: Schema | boolean;
}

export function mapValues<T, U>(record: Record<string, T>, change: (value: T, key: string) => U): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

/** Knows a keyword from a field of the same name, which a plain walk through the JSON would not. */
export function mapChildren(schema: Schema, change: (child: Schema) => Schema): Schema {
  const { properties, items, additionalProperties } = schema;
  return {
    ...schema,
    ...(properties && { properties: mapValues(properties, change) }),
    ...(items && { items: change(items) }),
    ...(typeof additionalProperties === 'object' && { additionalProperties: change(additionalProperties) }),
  };
}

function without(schema: Schema, isDropped: (keyword: string) => boolean): Schema {
  const own = Object.fromEntries(Object.entries(schema).filter(([keyword]) => !isDropped(keyword)));
  return mapChildren(own, (child) => without(child, isDropped));
}

export function withoutDescriptions(schema: Schema): Schema {
  return without(schema, (keyword) => keyword === 'description');
}

/** Says in plain OpenAPI what the Kubernetes extensions say, as far as it can. CEL rules are left to code. */
export function withoutKubernetesKeywords(schema: Schema): Schema {
  const translate = (node: Schema): Schema => ({
    ...mapChildren(node, translate),
    ...(node['x-kubernetes-int-or-string'] === true && { anyOf: [{ type: 'integer' }, { type: 'string' }] }),
    ...(node['x-kubernetes-list-type'] === 'set' && { uniqueItems: true }),
  });
  return without(translate(schema), (keyword) => keyword.startsWith('x-kubernetes-'));
}

/** Refuses unknown fields at every level, as the API server's strict field validation does. */
export function closed(schema: Schema): Schema {
  return { ...mapChildren(schema, closed), ...(schema.properties && { additionalProperties: false }) };
}
