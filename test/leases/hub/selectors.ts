import fc from 'fast-check';

const key = fc.constantFrom('board', 'rack', 'example.com/zone', 'constructor');
const value = fc.constantFrom('a', 'b', 'in', '');
const values = fc.array(value.filter(Boolean), { minLength: 1, maxLength: 3 });

const termOn = (name) =>
  fc.oneof(
    fc.tuple(fc.constantFrom('=', '==', ' != '), value).map((parts) => name + parts.join('')),
    fc
      .tuple(fc.constantFrom('in', 'notin'), values)
      .map(([operator, list]) => `${name} ${operator} (${list.join(', ')})`),
    fc.constantFrom(name, `!${name}`),
  );

export const selectorTexts = fc
  .uniqueArray(key, { maxLength: 3 })
  .chain((keys) => fc.tuple(...keys.map(termOn)))
  .map((terms) => terms.join(','));

export const labelSets = fc.dictionary(key, value, { noNullPrototype: true });
