import { expect } from 'chai';
import { formatAddress, parseAddress, storesAmong } from '../../platform/adapters/prometheus/store-services.ts';

const service = (name, port, app, component) => ({
  metadata: {
    namespace: 'm',
    name,
    labels: { 'app.kubernetes.io/name': app, 'app.kubernetes.io/component': component },
  },
  spec: {
    ports: [
      { name: 'grpc', port: 10901 },
      { name: 'http', port },
    ],
  },
});
const addressesOf = (...services) => storesAmong(services).map(formatAddress);

describe("the stores among a cluster's Services", () => {
  for (const [prefix, ...fields] of [
    ['', 'prometheus-operated', 9090],
    ['', 'prometheus-k8s', 9090, 'prometheus', 'prometheus'],
    ['', 'kps-prometheus', 9090, 'kube-prometheus-stack-prometheus'],
    ['', 'grafana-lab-server', 80, 'prometheus', 'server'],
    ['', 'thanos-query', 9090, 'thanos', 'query'],
    ['', 'thanos-query-frontend', 9090, 'thanos-query-frontend', 'query-cache'],
    ['', 'vmsingle-main', 8429, 'vmsingle', 'monitoring'],
    ['', 'vm-server', 8428, 'victoria-metrics-single', 'server'],
    ['/select/0/prometheus', 'vm-vmselect', 8481, 'victoria-metrics-cluster', 'vmselect'],
    ['/prometheus', 'mimir-query-frontend', 8080, 'mimir', 'query-frontend'],
    ['/prometheus', 'mimir-nginx', 80, 'mimir', 'nginx'],
  ]) {
    it(`include ${fields[0]}`, () => {
      const [address] = addressesOf(service(...fields));
      expect(address).to.equal(`m/${fields[0]}:${fields[1]}${prefix}`);
      expect(formatAddress(parseAddress(address))).to.equal(address);
    });
  }

  it('leave out what is installed beside them', () => {
    const others = [
      ['prometheus-alertmanager', 9093, 'alertmanager'],
      ['prometheus-node-exporter', 9100, 'prometheus-node-exporter'],
      ['prometheus-kube-state-metrics', 8080, 'kube-state-metrics'],
      ['prometheus-pushgateway', 9091],
      ['prometheus-grafana', 80, 'grafana'],
      ['prometheus-operator', 8080, 'prometheus-operator', 'controller'],
      ['kps-coredns', 9153, 'kube-prometheus-stack-coredns'],
      ['thanos-compactor', 9090, 'thanos', 'compactor'],
      ['mimir-query-scheduler', 8080, 'mimir', 'query-scheduler'],
      ['vmagent-main', 8429, 'vmagent'],
      ['loki-query-frontend', 3100, 'loki', 'query-frontend'],
    ];
    expect(addressesOf(...others.map((fields) => service(...fields)))).to.deep.equal([]);
  });

  it('begin with the one that keeps the most history', () => {
    expect(addressesOf(service('prometheus', 9090), service('thanos-query', 10902))[0]).to.include('thanos');
  });

  it('are named in a form that cannot leave the proxy', () => {
    expect(parseAddress('m/https:thanos:web/a.b')).to.include({ https: true, port: 'web', prefix: '/a.b' });
    for (const text of ['prometheus', 'm/p', 'm/p:80/../..', 'm/p:80?x'])
      expect(parseAddress(text)).to.equal(undefined);
  });
});
