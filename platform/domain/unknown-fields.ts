// Parts of a body are stored and served whole, so what the contract does not name is taken out first.

/** With every `$ref` followed. */
export interface BodySchema {
  properties?: Record<string, BodySchema>;
  items?: BodySchema;
  /** The fields inside which an unknown name is refused, because ignoring a typo there could do harm. */
  'x-strict'?: string[];
}

export interface Strictness {
  /** Refuses an unknown name anywhere, and not only under `x-strict`. */
  isStrict: boolean;
  refusal: (path: string[], rule: string) => Error;
}

/** Changes the body, which has passed validation, in place. */
export function dropUnknownFields(body: unknown, bodySchema: BodySchema, strictness: Strictness): void {
  const visit = (value: unknown, schema: BodySchema, path: string[], isStrict: boolean): void => {
    const { properties, items } = schema;
    if (!properties && !items) return;
    for (const [name, child] of Object.entries(value as object)) {
      const known = items ?? (properties && Object.hasOwn(properties, name) ? properties[name] : undefined);
      if (known) {
        visit(child, known, [...path, name], isStrict || (schema['x-strict']?.includes(name) ?? false));
      } else if (isStrict) {
        const rule = `is unknown. The fields here are: ${Object.keys(properties ?? {}).join(', ')}`;
        throw strictness.refusal([...path, name.slice(0, 64)], rule);
      } else {
        Reflect.deleteProperty(value as object, name);
      }
    }
  };
  visit(body, bodySchema, [], strictness.isStrict);
}
