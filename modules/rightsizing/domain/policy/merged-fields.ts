import type { EffectiveField, LayerSource, PolicyLayer } from '../../../../generated/models.ts';
import { FIELD_PATHS, fieldsOf, type FieldPath, type FieldValue } from './fields.ts';

interface Entry {
  parsed: unknown;
  field: EffectiveField;
}

const NO_FIELDS = {};

/** Each field's value, and the layer that it came from. */
export class MergedFields {
  readonly #entries = new Map<FieldPath, Entry>();

  /** Lays the layer's fields, or only some of them, over what is there. */
  add({ source, name, spec = NO_FIELDS }: PolicyLayer, only?: readonly FieldPath[]): void {
    const { values } = fieldsOf(spec);
    // A ratio belongs to the layer that chose how limits are set.
    if (!only && values.has('cpu.limits')) this.#entries.delete('cpu.limitRatio');
    for (const [path, { parsed, text }] of values) {
      if (only?.includes(path) ?? true) this.#entries.set(path, { parsed, field: { path, value: text, source, name } });
    }
  }

  /** Changes a value, and leaves its source. */
  replace<P extends FieldPath>(path: P, value: FieldValue<P> & string): void {
    this.#entries.set(path, { parsed: value, field: { ...this.#entry(path).field, value } });
  }

  get<P extends FieldPath>(path: P): FieldValue<P> {
    return this.#entry(path).parsed as FieldValue<P>;
  }

  /** For a field that has no built-in value. */
  find<P extends FieldPath>(path: P): FieldValue<P> | undefined {
    return this.#entries.get(path)?.parsed as FieldValue<P> | undefined;
  }

  sourceOf(path: FieldPath): LayerSource {
    return this.#entry(path).field.source;
  }

  list(): EffectiveField[] {
    return FIELD_PATHS.map((path) => this.#entries.get(path)?.field).filter((field) => field !== undefined);
  }

  #entry(path: FieldPath): Entry {
    const entry = this.#entries.get(path);
    if (!entry) throw new Error(`No layer sets ${path}.`);
    return entry;
  }
}
