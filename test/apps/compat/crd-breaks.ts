// What a CRD promises beyond its fields, which oasdiff compares once they are dressed as an API.

const served = ({ spec }) => spec.versions.filter((version) => version.served);

/** Every field is a part of a request, since the agent writes the status and people write the rest. */
export function asApi(crds) {
  const paths = crds.flatMap((crd) =>
    served(crd).map(({ name, schema }) => [
      `/${crd.metadata.name}/${name}`,
      {
        put: {
          requestBody: { content: { 'application/json': { schema: schema.openAPIV3Schema } } },
          responses: { 204: { description: 'Stored' } },
        },
      },
    ]),
  );
  return { openapi: '3.0.3', info: { title: 'CRDs', version: '1' }, paths: Object.fromEntries(paths) };
}

function offersOf(crd) {
  const { scope, names } = crd.spec;
  return [
    `the scope ${scope}`,
    `the kind ${names.kind}`,
    ...(names.shortNames ?? []).map((name) => `the short name ${name}`),
    ...served(crd).flatMap(({ name, subresources = {} }) => [
      `the version ${name}`,
      ...Object.keys(subresources).map((subresource) => `the subresource ${name}/${subresource}`),
    ]),
  ];
}

/** A new field may bring rules of its own. An old one that gains a rule may refuse what is stored. */
function newRules(before, after, path) {
  if (!before || !after) return [];
  const rulesOf = (schema) => (schema['x-kubernetes-validations'] ?? []).map(({ rule }) => rule);
  return [
    ...rulesOf(after)
      .filter((rule) => !rulesOf(before).includes(rule))
      .map((rule) => `has a new rule at ${path}: ${rule}`),
    ...Object.entries(before.properties ?? {}).flatMap(([name, field]) =>
      newRules(field, after.properties?.[name], `${path}.${name}`),
    ),
    ...['items', 'additionalProperties'].flatMap((key) => newRules(before[key], after[key], `${path}[]`)),
  ];
}

export function crdBreaks(before, after) {
  return before.flatMap((old) => {
    const { name } = old.metadata;
    const current = after.find(({ metadata }) => metadata.name === name);
    if (!current) return [`${name} is gone`];
    const schemaOf = (crd, version) => served(crd).find(({ name }) => name === version)?.schema.openAPIV3Schema;
    return [
      ...offersOf(old)
        .filter((offer) => !offersOf(current).includes(offer))
        .map((offer) => `has lost ${offer}`),
      ...served(old).flatMap(({ name }) => newRules(schemaOf(old, name), schemaOf(current, name), name)),
    ].map((change) => `${name} ${change}`);
  });
}
