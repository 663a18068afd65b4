// What is broken on purpose. `holds` tells whether a hub still behaves in the earlier way, and
// `step` is a part of what the changelog must tell users to do. `covers` picks the findings of oasdiff that show it.
import { ok } from '../../support/api.ts';

const newToken = (api, role) => ok(api.createToken({ body: { role, description: 'Compatibility', reason: 'A test' } }));

export const DELIBERATE_BREAKS = [
  {
    name: '/metrics shows the fleet without a credential',
    step: 'allot tokens create --role metrics',
    holds: async ({ url }) => (await (await fetch(`${url}/metrics`)).text()).includes('cluster="'),
  },
  {
    name: 'a ui token reads audit entries about tokens',
    step: 'needs an `admin` token for those',
    holds: async ({ api, as }) => {
      const { value } = await newToken(api, 'ui');
      return (await ok(as(value).queryConfigAudit({ query: { targetType: ['token'] } }))).items.length > 0;
    },
  },
  {
    name: 'a new admin token never expires',
    step: '`--never-expires`',
    holds: async ({ api }) => !JSON.stringify(await newToken(api, 'admin')).includes('"expiresAt"'),
  },
  {
    name: 'a workload has one of four kinds',
    step: 'Generate the Python and Go clients anew',
    holds: async ({ api }) => (await api.listWorkloads({ query: { kind: ['Rollout'] } })).status === 400,
    covers: ({ id, text }) =>
      /-(became-not-enum|pattern-added|max-length-set|max-items-increased)$/.test(id) &&
      /[`/](kind|kinds(\/items)?)\/?`/.test(text),
  },
];
