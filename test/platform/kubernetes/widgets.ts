import { resource } from '../../../platform/adapters/kubernetes/resources.ts';
import { eventually } from '../../support/programs.ts';

/** A custom resource of any shape, with a status, in a group that belongs to one test. */
export function widgetsOf(owner) {
  const group = `${owner}.example.com`;
  const widgets = resource(`${group}/v1`, 'Widget', 'widgets');
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  const definition = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `widgets.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind: 'Widget', plural: 'widgets' },
      versions: [{ name: 'v1', served: true, storage: true, schema, subresources: { status: {} } }],
    },
  };
  return {
    widgets,
    async install(cluster) {
      await cluster.apply(definition);
      await eventually(() => cluster.client.list(widgets));
    },
    uninstall: (cluster) => cluster.kubectl(['delete', 'crd', definition.metadata.name]),
  };
}
