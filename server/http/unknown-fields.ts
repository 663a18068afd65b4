// Parts of a body are stored and served whole, so what the contract does not name is taken out first.
import type { OperationId } from '../../generated/operations.ts';
import { invalidField } from './validation.ts';

/** With every `$ref` followed. */
export interface BodySchema {
  properties?: Record<string, BodySchema>;
  items?: BodySchema;
  /** The fields inside which an unknown name is refused, because ignoring a typo there could do harm. */
  'x-strict'?: string[];
}

/** Changes the body, which has passed validation, in place. */
export function dropUnknownFields(operationId: OperationId, body: unknown, bodySchema: BodySchema): void {
  const visit = (value: unknown, schema: BodySchema, path: string[], isStrict: boolean): void => {
    const { properties, items } = schema;
    if (!properties && !items) return;
    for (const [name, child] of Object.entries(value as object)) {
      const known = items ?? (properties && Object.hasOwn(properties, name) ? properties[name] : undefined);
      if (known) {
        visit(child, known, [...path, name], isStrict || (schema['x-strict']?.includes(name) ?? false));
      } else if (isStrict) {
        const rule = `is unknown. The fields here are: ${Object.keys(properties ?? {}).join(', ')}`;
        throw invalidField(operationId, [...path, name.slice(0, 64)], rule);
      } else {
        Reflect.deleteProperty(value as object, name);
      }
    }
  };
  visit(body, bodySchema, [], false);
}
